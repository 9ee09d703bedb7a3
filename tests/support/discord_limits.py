"""What Discord's documentation says it refuses, kept apart from the adapter's own numbers."""

import re


def message_problems(body, files):
    content, embeds = body.get("content") or "", body.get("embeds", [])
    rows = [row["components"] for row in body.get("components", [])]
    buttons = [button for row in rows for button in row]
    texts = [
        (text or "", limit)
        for embed in embeds
        for text, limit in [
            (embed.get("title"), 256),
            (embed.get("description"), 4096),
            (embed.get("footer", {}).get("text"), 2048),
        ]
    ]
    images = [embed["image"]["url"] for embed in embeds if "image" in embed]
    rules = {
        "empty message": content.strip() or embeds or files or rows,
        "content": len(content) <= 2000,
        "embeds": len(embeds) <= 10,
        "embed text": all(len(text) <= limit for text, limit in texts),
        "embed total": sum(len(text) for text, _ in texts) <= 6000,
        "embed image": all(url.removeprefix("attachment://") in files for url in images),
        "button rows": len(rows) <= 5 and all(1 <= len(row) <= 5 for row in rows),
        "button label": all(1 <= len(button.get("label", "")) <= 80 for button in buttons),
        "button id": all(1 <= len(button["custom_id"]) <= 100 for button in buttons),
        "repeated button id": len({button["custom_id"] for button in buttons}) == len(buttons),
        "files": len(files) <= 10 and all(len(data) <= 10 << 20 for data in files.values()),
        "alt text": all(len(a.get("description", "")) <= 1024 for a in body.get("attachments", [])),
        "nonce": len(body.get("nonce", "")) <= 25,
    }
    return [name for name, holds in rules.items() if not holds]


def command_problems(command):
    return [*_part_problems(command), *["command total"] * (command_size(command) > 8000)]


def command_size(part):
    names = [part["name"], *part.get("name_localizations", {}).values()]
    longest = max(map(len, names)) + max(map(len, _descriptions(part)))
    inner = [*part.get("options", []), *part.get("choices", [])]
    return longest + len(str(part.get("value", ""))) + sum(map(command_size, inner))


def _part_problems(part):
    options = part.get("options", [])
    required = [option.get("required", False) for option in options]
    rules = {
        "name": re.fullmatch(r"[-_a-z0-9]{1,32}", part["name"]),
        "description": all(1 <= len(text) <= 100 for text in _descriptions(part)),
        "options": len({option["name"] for option in options}) == len(options) <= 25,
        "required options first": required == sorted(required, reverse=True),
        "choices": len(part.get("choices", [])) <= 25,
        "choices with autocomplete": not (part.get("choices") and part.get("autocomplete")),
    }
    yield from (f"{part['name']}: {name}" for name, holds in rules.items() if not holds)
    for option in options:
        yield from _part_problems(option)


def _descriptions(part):
    return [part.get("description", ""), *part.get("description_localizations", {}).values()]
