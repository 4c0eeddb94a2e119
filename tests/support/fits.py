"""Whether what a tour sent fits Discord's limits, and a phone."""

from tests.support.button_rows import wrapped_rows

_LABEL = 18  # of a box in a modal


def too_long(body):
    if isinstance(body, list):
        for item in body:
            yield from too_long(item)
    elif isinstance(body, dict):
        label = 45 if body.get("type") == _LABEL else 80
        for key, most in {"title": 45, "label": label, "placeholder": 100}.items():
            if len(body.get(key) or "") > most:
                yield body[key], most
        yield from too_long(list(body.values()))


def check_it_fits(seen):
    bodies = [request.json for _, requests in seen for request in requests]
    assert dict(too_long(bodies)) == {}
    assert dict(wrapped_rows(bodies)) == {}
