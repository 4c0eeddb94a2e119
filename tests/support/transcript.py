"""The words in what the bot sent."""

import re


def texts(body):
    """Everything in a request's body that a member can read, in order."""
    if isinstance(body, list):
        for item in body:
            yield from texts(item)
    elif isinstance(body, dict):
        for key, value in body.items():
            if key in {"content", "title", "placeholder"} and value:
                yield value
            elif key == "label" and value:
                yield f"[{value}]"
            else:
                yield from texts(value)


def transcript(seen):
    """As text, without what differs from run to run."""
    lines = []
    for action, requests in seen:
        lines += ["", f">>> {action}", *texts([request.json for request in requests])]
    text = "\n".join(lines).replace("]\n[", "] [")
    text = re.sub(r"\b([0-9a-f]{32}){1,2}\b", "(digest)", re.sub(r"<t:\d+:[A-Z]>", "(time)", text))
    text = re.sub(r"(?<=[a-z])#\d{3,}", "#(id)", text)  # a namesake's mark
    return re.sub(r"\d{15,}", "(id)", text).lstrip() + "\n"
