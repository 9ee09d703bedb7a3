"""Questions in, answers out, with the history that follow-ups need."""

from collections import deque

from bot.apology import apologise
from pitwall.cards.reply import Reply, ToolCall
from pitwall.cards.wording import wording
from pitwall.engineer import Engineer
from pitwall.turns import HISTORY_TURNS, Answer, Question, Turn


class Thread:
    def __init__(self, engineer: Engineer, longest_question: int) -> None:
        self._engineer = engineer
        self._longest_question = longest_question
        self._history: deque[Turn] = deque(maxlen=HISTORY_TURNS)

    async def ask(self, text: str, call: ToolCall | None = None) -> Answer:
        question, history = Question(text.strip(), call=call), [*self._history]
        start = Question(question.text[: self._longest_question])
        say = wording(self._engineer.language(start, history))
        if not question.text:
            return _refusal(Reply(say("answer.can_do")))
        if len(question.text) > self._longest_question:
            return _refusal(Reply(say("desk.refusal.too_long", length=self._longest_question)))
        try:
            answer = await self._engineer.answer(question, history)
        except Exception:
            return _refusal(apologise("Could not answer a question", say.language))
        self._history.append(answer.turn)
        return answer

    def clear(self) -> None:
        self._history.clear()


def _refusal(reply: Reply) -> Answer:
    return Answer(reply, "none", Turn(question="", lead=reply.lead))
