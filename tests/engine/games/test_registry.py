import msgspec
import pytest

from engine.games.game import GUEST, Options
from engine.games.guild_settings import GuildSettings
from engine.games.registry import choose
from engine.text.errors import Refused
from tests.support.game_json import decode
from tests.support.table import Table

OTHER_DEFAULTS = GuildSettings(blackjack="classroom", poker="holdem")


@pytest.mark.parametrize(
    ("family", "name", "options", "settings", "chosen"),
    [
        ("blackjack", None, Options(), GuildSettings(), "simple"),
        ("blackjack", None, Options(seats=2), OTHER_DEFAULTS, "classroom"),
        ("blackjack", "simple", Options(top=("AS",)), OTHER_DEFAULTS, "simple"),
        ("blackjack", None, Options(bet="5", seats=2), OTHER_DEFAULTS, "casino"),
        ("poker", None, Options(), GuildSettings(), "showdown"),
        ("poker", None, Options(), OTHER_DEFAULTS, "holdem"),
        ("poker", None, Options(buyin="200"), GuildSettings(), "holdem"),
        ("poker", None, Options(computers=0), GuildSettings(), "holdem"),
        ("poker", None, Options(ranking="standard"), OTHER_DEFAULTS, "showdown"),
        ("poker", None, Options(opponent=GUEST), OTHER_DEFAULTS, "showdown"),
    ],
)
def test_a_command_means_the_named_implied_or_default_game(family, name, options, settings, chosen):
    assert choose(family, name, options, settings).name == chosen


@pytest.mark.parametrize(
    ("family", "name", "options", "message"),
    [
        ("blackjack", "simple", Options(bet="10"), '"bet".*Simple.*never played for chips.*Casino'),
        ("blackjack", "classroom", Options(bet="10"), '"bet".*never played for chips'),
        ("blackjack", "simple", Options(deck="shuffled"), '"deck".*Simple.*for Classroom'),
        ("blackjack", None, Options(seats=2), '"seats".*Classroom blackjack and Casino'),
        ("blackjack", None, Options(bet="10", dealer=GUEST), '"dealer".*Casino.*for Classroom'),
        ("poker", None, Options(buyin="200", ranking="standard"), '"ranking".*for Showdown'),
        ("poker", "showdown", Options(computers=2), '"computers".*Hold\'em'),
        ("poker", "casino", Options(), "not a game of /poker"),
    ],
)
def test_an_option_that_does_not_fit_is_named(family, name, options, message):
    with pytest.raises(Refused, match=message):
        choose(family, name, options, GuildSettings())


def test_an_option_of_the_other_command_is_not_said_to_be_one_pick_away():
    with pytest.raises(Refused, match=r"It is for Casino blackjack\.$"):
        choose("poker", None, Options(bet="100"), GuildSettings())


def test_an_unknown_deck_or_ranking_is_refused_with_the_known_ones():
    with pytest.raises(Refused, match="classroom or shuffled"):
        Table("classroom", deck="marked")
    with pytest.raises(Refused, match="category, standard or interview"):
        Table("showdown", ranking="lowball")


@pytest.mark.parametrize("data", [b"", b'{"kind":"bridge"}', b'{"kind":"simple"}'])
def test_anything_but_a_snapshot_fails_to_decode(data):
    with pytest.raises(msgspec.DecodeError):
        decode(data)
