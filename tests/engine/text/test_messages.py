import ast
from string import Formatter

import pytest
from babel.messages import Catalog

from engine.text.languages import english, language_for
from engine.text.messages import Verbatim, all_of, msg, msg_for, plural
from scripts.messages import KEYWORDS, TEMPLATE, extract, sources, template
from tests.support.pseudo_language import compiled


def chips(count):
    return plural("{count} chip", "{count} chips", count)


@pytest.fixture
def polish(tmp_path):
    catalog = Catalog(locale="pl", fuzzy=False)
    catalog.add(
        ("{count} chip", "{count} chips"), ("{count} żeton", "{count} żetony", "{count} żetonów")
    )
    catalog.add("{name} calls {chips}.", "Za {chips} sprawdza {name}.")
    catalog.add("Bet", "Postaw", context="button")
    catalog.add("Bet", "Zakład", context="ledger")
    with compiled(tmp_path, "pl", catalog):
        yield language_for("pl").render


def calls():
    for path in sources():
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", None) in KEYWORDS:
                yield f"{path.name}:{node.lineno}", node


def test_plurals_follow_the_languages_own_rule(polish):
    counts = (1, 2, 5, 22, 1000)
    assert [english(chips(n)) for n in counts[:2]] == ["1 chip", "2 chips"]
    assert [polish(chips(n)).split()[1] for n in counts] == [
        *("żeton", "żetony", "żetonów", "żetony", "żetonów")
    ]


def test_a_translation_may_reorder_arguments_and_tell_two_uses_of_a_word_apart(polish):
    call = msg("{name} calls {chips}.", name="Ann", chips=chips(2))
    assert polish(call) == "Za 2 żetony sprawdza Ann."
    assert [polish(msg_for(use, "Bet")) for use in ("button", "ledger")] == ["Postaw", "Zakład"]


def test_a_missing_message_or_language_falls_back_to_english(polish):
    assert polish(msg("Cut")) == language_for("ja").render(msg("Cut")) == "Cut"


def test_an_argument_is_never_read_as_a_template():
    assert english(msg("{word} is no card.", word="{count} {0.x}")) == "{count} {0.x} is no card."


def test_a_list_of_any_length_reads_as_one():
    lists = [english(all_of(map(Verbatim, letters))) for letters in ("a", "ab", "abc")]
    assert lists == ["a", "a and b", "a, b and c"]


def test_the_translators_template_is_up_to_date():
    assert TEMPLATE.read_text(encoding="utf-8") == template(extract()).decode(), (
        "Run `make messages`."
    )


def test_every_message_is_a_literal_that_can_be_extracted_and_is_given_its_arguments():
    for place, call in calls():
        literals = call.args[: len(KEYWORDS[call.func.id])]
        assert all(isinstance(each, ast.Constant) for each in literals), place
        wanted = {
            name for each in literals for _, name, *_ in Formatter().parse(each.value) if name
        }
        given = {keyword.arg for keyword in call.keywords}
        # With none given, the message is filled in later.
        assert not given or given == wanted - {"count"}, place
