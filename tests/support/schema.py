"""Judge a request's body by Discord's own OpenAPI description."""

import json
from functools import cache

from jsonschema_rs import Draft202012Validator

from tests.support.reference import reference


def validate(method, path, body):
    """Fails unless Discord accepts `body` at a path such as `/channels/12/messages`."""
    template = _template(path.partition("?")[0].removeprefix("/api/v10"))
    operation = _description()["paths"][template].get(method.lower())
    assert operation, f"Discord has no {method} {template}"
    if "requestBody" not in operation:
        assert not body, f"{method} {template} takes no body"
    elif error := next(_validator(method.lower(), template).iter_errors(_as_specified(body)), None):
        raise AssertionError(f"{method} {template}: {error.instance_path}: {error.message}\n{body}")


def _as_specified(body):
    """Discord's guide to uploads numbers attachments 0, 1, ..., though its schema wants strings."""
    if not isinstance(body, dict):
        return body
    if body.get("attachments"):
        body = {**body, "attachments": [{**a, "id": str(a["id"])} for a in body["attachments"]]}
    return {**body, "data": _as_specified(body["data"])} if "data" in body else body


@cache
def _description():
    return json.loads(reference("discord_openapi.json").read_bytes())


def _template(path):
    parts = path.split("/")
    matches = [
        template
        for template in _description()["paths"]
        if template.count("/") == path.count("/")
        and all(
            a == b or a.startswith("{") for a, b in zip(template.split("/"), parts, strict=True)
        )
    ]
    assert matches, f"Discord has no {path}"
    # `messages/@original` also fits `messages/{message_id}`.
    return min(matches, key=lambda template: template.count("{"))


@cache
def _validator(method, template):
    description = _description()
    content = description["paths"][template][method]["requestBody"]["content"]
    schema = content["application/json"]["schema"]
    return Draft202012Validator({**schema, "components": description["components"]})
