"""Block Kit's limits, written apart from the renderer so that one checks the other."""


def blocks_error(blocks):
    """Return the error with which Slack would refuse these blocks, if any."""
    if sum(block["type"] == "table" for block in blocks) > 1:
        return "invalid_attachments"
    texts = _texts(blocks)
    if len(blocks) > 50 or not all(map(_valid, blocks)) or "" in texts:
        return "invalid_blocks"
    return "msg_blocks_too_long" if sum(map(len, texts)) > 13_200 else None


def nodes(value):
    """Return every object in some JSON, in the order in which they are written."""
    found, stack = [], [value]
    while stack:
        value = stack.pop()
        if type(value) is dict:
            found.append(value)
            stack += reversed(value.values())
        elif type(value) is list:
            stack += reversed(value)
    return found


def _valid(block):
    elements = block.get("elements", [])
    match block["type"]:
        case "section":
            return _length(block["text"]) <= 3000 and len(block.get("fields", [])) <= 10
        case "header":
            return _length(block) <= 150
        case "context":
            return 1 <= len(elements) <= 10 and all(_length(e) <= 3000 for e in elements)
        case "actions":
            ids = {button["action_id"] for button in elements}
            return 1 <= len(ids) == len(elements) <= 25 and all(map(_valid_button, elements))
        case "table":
            rows = block["rows"]
            return (
                1 <= len(rows) <= 100
                and all(1 <= len(row) <= 20 for row in rows)
                and all(cell["type"] in ("raw_text", "rich_text") for row in rows for cell in row)
                and _length(rows) <= 10_000
            )
        case "rich_text":
            return bool(elements)
    return block["type"] == "divider"


def _valid_button(button):
    return (
        button["text"]["type"] == "plain_text"
        and _length(button["text"]) <= 75
        and 1 <= len(button["value"]) <= 2000
        and len(button["action_id"]) <= 255
    )


def _texts(value):
    return [node["text"] for node in nodes(value) if isinstance(node.get("text"), str)]


def _length(value):
    return sum(map(len, _texts(value)))
