"""A loopback model server in Gemini's format, which refuses what Gemini refuses.

    with GeminiServer(call("get_race_results", season=2024, race="brazil"), say("...")) as gemini:
        environment = gemini.environment

Scripted replies are served in order. After them `rule(request)` answers, if there is one:
`GeminiServer(rule=look_up("get_driver_standings", season=2024))` serves any number of questions.
The same replies are served in OpenAI's format under `/v1/chat/completions`.
"""

import base64
import json
import re
import threading
from collections import deque
from dataclasses import dataclass, replace
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

API_KEY = "loopback-key"
SIGNATURE = base64.b64encode(b"signed-by-the-server").decode()
_UNCHECKED_SIGNATURE = base64.b64encode(b"skip_thought_signature_validator").decode()
_STATUSES = {400: "INVALID_ARGUMENT", 404: "NOT_FOUND", 429: "RESOURCE_EXHAUSTED"}


@dataclass(frozen=True)
class Step:
    parts: tuple = ()
    finish: str = "STOP"
    status: int = 200
    body: dict | str | None = None
    """Sent as it is, in place of a candidate."""
    delay: float = 0
    gate: threading.Event | None = None
    """The reply waits until this is set."""

    def after(self, seconds):
        return replace(self, delay=seconds)

    def once(self, gate):
        return replace(self, gate=gate)


def say(text, thought=None, finish="STOP"):
    thoughts = ({"text": thought, "thought": True},) if thought else ()
    return Step((*thoughts, {"text": text}), finish)


def call(name, /, **args):
    return Step(({"functionCall": {"name": name, "args": args}, "thoughtSignature": SIGNATURE},))


def together(first, *others):
    """Parallel calls, of which Gemini signs only the first."""
    unsigned = [{"functionCall": step.parts[0]["functionCall"]} for step in others]
    return Step((*first.parts, *unsigned))


def fail(status, message="scripted failure"):
    error = {"code": status, "message": message, "status": _STATUSES.get(status, "UNAVAILABLE")}
    return Step(status=status, body={"error": error})


def over_quota(period, delay):
    """Gemini's 429, for a `period` of "Minute" or "Day"."""
    kind, quota = (
        "type.googleapis.com/google.rpc.",
        f"GenerateRequestsPer{period}PerProjectPerModel",
    )
    step = fail(429, "You exceeded your current quota.")
    step.body["error"]["details"] = [
        {"@type": f"{kind}QuotaFailure", "violations": [{"quotaId": f"{quota}-FreeTier"}]},
        {"@type": f"{kind}Help", "links": []},
        {"@type": f"{kind}RetryInfo", "retryDelay": delay},
    ]
    return step


EMPTY = Step()
BLOCKED = Step(body={"promptFeedback": {"blockReason": "SAFETY"}})
HANG = say("Too late.").after(3600)


def look_up(name, /, lead="Here is what the data shows.", delay=0, **args):
    """A rule that makes one call for each question, then says `lead` (or `lead(result)`)."""

    def rule(request):
        if not request.results:
            return call(name, **args).after(delay)
        return say(lead(request.results[0]) if callable(lead) else lead).after(delay)

    return rule


@dataclass(frozen=True)
class Request:
    path: str
    body: dict

    @property
    def model(self):
        return self.body.get("model") or re.search(r"models/(.*):", self.path)[1]

    @property
    def contents(self):
        """The conversation, in Gemini's format whichever way it came."""
        if "messages" not in self.body:
            return self.body.get("contents", [])
        return [_from_openai(m) for m in self.body["messages"] if m["role"] != "system"]

    @property
    def instruction(self):
        if "messages" in self.body:
            return self.body["messages"][0]["content"]
        return "".join(part["text"] for part in self.body["systemInstruction"]["parts"])

    @property
    def questions(self):
        return [content["parts"][0]["text"] for content in self.contents if _asks(content)]

    @property
    def results(self):
        """The function responses since the last question."""
        return [
            part["functionResponse"]["response"]
            for content in _current_turn(self.contents)
            for part in content["parts"]
            if "functionResponse" in part
        ]


class GeminiServer:
    def __init__(self, *steps, rule=None, keep=True):
        self.steps = deque(steps)
        self.rule = rule
        self.count = 0
        self.requests = []
        """Every request, unless `keep` is false."""
        self.refusals = []
        self._keep = keep
        self._lock = threading.Lock()
        self._closing = threading.Event()
        self._http = _Http(("127.0.0.1", 0), _Handler)
        self._http.owner = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    @property
    def environment(self):
        return {"GOOGLE_API_KEY": API_KEY, "PITWALL_MODEL_URL": self.url}

    @property
    def openai_environment(self):
        return {"PITWALL_MODEL": "openai/scripted", "PITWALL_MODEL_URL": f"{self.url}/v1"}

    def script(self, *steps):
        self.steps.extend(steps)

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closing.set()
        self._http.shutdown()
        self._http.server_close()

    def answer(self, request, key):
        step = self._next_step(request, key)
        if step.gate:
            step.gate.wait(120)
        if step.delay:
            self._closing.wait(step.delay)
        if step.body is not None:
            return step.status, step.body
        return 200, _as_openai(step, self.count) if "messages" in request.body else _as_gemini(step)

    def _next_step(self, request, key):
        with self._lock:
            self.count += 1
            if self._keep:
                self.requests.append(request)
            if refusal := _refusal(request, key):
                self.refusals.append(refusal)
                return fail(400, refusal)
            if self.steps:
                return self.steps.popleft()
        return self.rule(request) if self.rule else fail(500, "the script has run out")


def _refusal(request, key):
    if request.path == "/v1/chat/completions":
        messages = request.body["messages"]
        asked = [made["id"] for message in messages for made in message.get("tool_calls", ())]
        answered = [message["tool_call_id"] for message in messages if message["role"] == "tool"]
        return None if asked == answered and all(asked) else "Tool calls and results must pair up."
    if not re.fullmatch(r"/v1beta/models/[\w.-]+:generateContent", request.path):
        return "No such method."
    if key != API_KEY:
        return "API key not valid. Please pass a valid API key."
    contents = request.contents
    if not contents or not all(content.get("parts") for content in contents):
        return "Contents and their parts must not be empty."
    if any(part.get("text") == "" for content in contents for part in content["parts"]):
        return "A text part must not be empty."
    if contents[-1].get("role") == "model":
        return "A request must not end with a model turn."
    for before, content in zip([{"parts": []}, *contents], contents, strict=False):
        if _names(content, "functionCall") and before.get("role") != "user":
            return "A function call must follow a user turn or a function response."
        if _names(content, "functionResponse") != _names(before, "functionCall"):
            return "Function responses must match the calls of the turn before."
        made, answered = _ids(before, "functionCall"), _ids(content, "functionResponse")
        if made != answered or not all(made):
            return "A function call and its response must have the same id."
    for content in _current_turn(contents):
        calls = [part for part in content["parts"] if "functionCall" in part]
        if calls and calls[0].get("thoughtSignature") not in (SIGNATURE, _UNCHECKED_SIGNATURE):
            return "Function call is missing a thought_signature."
    return None


def _names(content, kind):
    return [part[kind]["name"] for part in content["parts"] if kind in part]


def _ids(content, kind):
    return [part[kind].get("id") for part in content["parts"] if kind in part]


def _asks(content):
    return content.get("role") == "user" and "text" in content["parts"][0]


def _current_turn(contents):
    asked = [index for index, content in enumerate(contents) if _asks(content)]
    return contents[asked[-1] :] if asked else contents


def _as_gemini(step):
    content = {"role": "model", "parts": list(step.parts)}
    return {
        "candidates": [{"content": content, "finishReason": step.finish}],
        "usageMetadata": {"promptTokenCount": 100, "candidatesTokenCount": 10},
    }


def _as_openai(step, number):
    calls = [
        {
            "id": f"call-{number}-{index}",
            "type": "function",
            "function": {"name": made["name"], "arguments": json.dumps(made["args"])},
        }
        for index, part in enumerate(step.parts)
        if (made := part.get("functionCall"))
    ]
    text = "".join(
        f"<think>{part['text']}</think>" if part.get("thought") else part.get("text", "")
        for part in step.parts
    )
    finish = {"MAX_TOKENS": "length", "SAFETY": "content_filter"}.get(step.finish, "stop")
    message = {"role": "assistant", "content": text or None, "tool_calls": calls or None}
    return {
        "choices": [{"message": message, "finish_reason": "tool_calls" if calls else finish}],
        "usage": {"prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110},
    }


def _from_openai(message):
    if message["role"] == "tool":
        part = {"functionResponse": {"response": json.loads(message["content"])}}
        return {"role": "user", "parts": [part]}
    parts = [{"functionCall": made["function"]} for made in message.get("tool_calls", ())]
    role = "user" if message["role"] == "user" else "model"
    return {"role": role, "parts": parts or [{"text": message["content"]}]}


class _Http(ThreadingHTTPServer):
    request_queue_size = 1024


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        request = Request(
            self.path, json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        )
        status, body = self.server.owner.answer(request, self.headers.get("x-goog-api-key"))
        payload = (body if isinstance(body, str) else json.dumps(body)).encode()
        try:
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(payload)))
            self.end_headers()
            self.wfile.write(payload)
        except ConnectionError:
            # The client stopped waiting, which is what a test of timeouts wants.
            self.close_connection = True

    def log_message(self, *_):
        pass
