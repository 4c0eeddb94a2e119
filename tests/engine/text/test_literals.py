"""No words reach a member past the catalog, even on a path that no other test takes."""

import ast
import re

import pytest

from scripts.messages import KEYWORDS, ROOT, sources

# These print to a terminal, which is always in English.
NO_MEMBER_SEES = ("engine/terminal/", "engine/games/poker/phh/")
NAMES = {"Croupier"}
# Whatever is passed to one of these is shown as it is.
SHOW_THEIR_ARGUMENTS = {
    *("Verbatim", "Message", "Markup", "Joined", "Refused", "Malformed"),
    *("markup", "joined", "bold", "all_of", "one_of", "fill"),
}


def name_of(node):
    return getattr(node, "id", None) or getattr(node, "attr", None)


def shown_arguments(call):
    name, by_keyword = name_of(call.func), [keyword.value for keyword in call.keywords]
    if name in KEYWORDS:
        return by_keyword
    if name == "map" and name_of(call.args[0]) in SHOW_THEIR_ARGUMENTS:
        return call.args[1:]
    return call.args + by_keyword if name in SHOW_THEIR_ARGUMENTS else []


def literals(node, assigned):
    """The strings that an expression may be made of, following the file's own variables."""
    match node:
        case ast.Constant(value=str(text)):
            yield text
            return
        case ast.Name(id=name):
            parts, assigned = assigned.get(name, []), assigned | {name: []}
        case ast.JoinedStr(values=parts) | ast.BoolOp(values=parts) | ast.Dict(values=parts):
            pass
        case ast.Tuple(elts=parts) | ast.List(elts=parts):
            pass
        case ast.FormattedValue(value=part) | ast.Starred(value=part) | ast.Subscript(value=part):
            parts = [part]
        case ast.IfExp(body=one, orelse=other) | ast.BinOp(left=one, right=other):
            parts = [one, other]
        case ast.Call(func=ast.Attribute(value=owner, attr="get"), args=[_, *default]):
            parts = [owner, *default]
        case ast.Call(func=ast.Attribute(value=owner, attr="format" | "join"), args=arguments):
            parts = [owner, *arguments]
        case _:
            parts = []
    for part in parts:
        yield from literals(part, assigned)


def untranslated(source):
    nodes, assigned = list(ast.walk(ast.parse(source))), {}
    for node in nodes:
        if isinstance(node, ast.Assign | ast.AnnAssign):
            for target in getattr(node, "targets", None) or [node.target]:
                assigned.setdefault(getattr(target, "id", None), []).append(node.value)
    for call in (node for node in nodes if isinstance(node, ast.Call)):
        for argument in shown_arguments(call):
            for text in literals(argument, assigned):
                if set(re.findall("[A-Za-z]+", text)) - NAMES:
                    yield call.lineno, text


def test_no_worded_literal_is_shown_to_a_member():
    found = [
        f"{name}:{line}: {text!r}"
        for path in sources()
        if not (name := path.relative_to(ROOT).as_posix()).startswith(NO_MEMBER_SEES)
        for line, text in untranslated(path.read_text(encoding="utf-8"))
    ]
    assert found == []


@pytest.mark.parametrize(
    "source",
    [
        'Verbatim("The seed holds.")',
        'Verbatim(f"{count} chips")',
        'Verbatim("{} chips".format(count))',
        'Verbatim(name + " wins")',
        'HOLDS = "It holds."\nVerbatim(HOLDS)',
        'WORDS: Words = {1: "won"}\nVerbatim(WORDS[outcome])',
        'map(Verbatim, ("won", "lost"))',
        'markup("{} wins", name)',
        'joined(" and ", one, other)',
        'Refused("Too late.")',
        'msg("You {verb}.", verb="win" if won else "lose")',
        'plural("{count} {what}", "{count} {what}", 2, what=f"{colour} chips")',
        'VERDICT.fill(reason=reason or "bust")',
    ],
)
def test_a_worded_literal_is_found_however_it_is_passed(source):
    assert list(untranslated(source))


def test_no_logic_edits_a_message_once_it_is_in_a_language():
    edits = [
        f"{path.name}:{node.lineno}"
        for path in sources()
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Attribute | ast.Subscript)
        and isinstance(node.value, ast.Call)
        and name_of(node.value.func) in {"english", "render"}
    ]
    assert edits == []
