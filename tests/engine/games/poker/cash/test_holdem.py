"""A Hold'em table: seats, chips, the clock, and what each person may see."""

import random
import re

import msgspec
import pytest
from msgspec.structs import replace

from engine.cards.card import card_text
from engine.cards.deck import NextDeck
from engine.games.common import SOLO_SECONDS
from engine.games.game import Action, Context, Options, Transfer, Wait
from engine.games.guild_settings import GuildSettings
from engine.games.poker.cash.holdem import Holdem
from engine.games.screen import Row
from engine.store.history_formats import in_english
from engine.text.errors import Refused
from tests.support.english import rendered
from tests.support.holdem import Table, dealt, stacked


def text_of(value):
    return msgspec.json.encode(value).decode()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"buyin": "199"}, "200 to 5,000"),
        ({"buyin": "6k"}, "You have only 5,000"),
        ({"buyin": "600", "settings": GuildSettings(max_buyin=500)}, "200 to 500"),
        ({"buyin": "500", "settings": GuildSettings(chips=False)}, "turned off"),
        ({"buyin": "500", "computers": 2}, "always practice"),
        ({"buyin": "500", "top": "As"}, "only at a practice table"),
        ({"buyin": "500", "blinds": "25/50"}, "big blind can be 2 to 25"),
        ({"blinds": "10/5"}, "small blind comes first"),
        ({"blinds": "1/2/3"}, "5/10 or 10"),
        ({"blinds": "-10"}, "5/10 or 10"),
        ({"blinds": "0.5/1"}, "big blind can be 2"),
        ({"clock": 5}, "15 to 600"),
        ({"computers": 0}, "1 to 7"),
        ({"computers": 8}, "1 to 7"),
        ({"top": "As As"}, "named 2 times"),
    ],
)
def test_a_table_that_cannot_open_says_why(options, message):
    with pytest.raises(Refused, match=message):
        Table(**options)


def test_where_there_are_no_wallets_a_buy_in_only_sizes_the_stacks():
    step = Holdem.start(Options(buyin="2.5k"), "seed", Context(entropy="e"))
    assert (step.game.staked, step.transfers, step.game.buyin) == (False, (), 2_500)


@pytest.mark.parametrize("typed", ["5/10", "5-10", "10", " 5 / 10 ", "5–10", "5/10 chips"])
def test_blinds_can_be_named(typed):
    assert dealt(buyin="400", blinds=typed).game.table.deal.posted == (5, 10, 0)


def test_blinds_are_a_hundredth_of_the_buy_in_rounded_down():
    assert [player.bet for player in dealt(buyin="399").game.table.deal.hand.players] == [1, 3, 0]


@pytest.mark.parametrize(
    ("typed", "total"),
    [("250", 250), ("1,000", 1000), ("all", 1000), ("+50", 60), (" + 0.1k", 110), ("by 10", 20)],
)
def test_a_typed_raise_is_the_total_unless_it_has_a_plus(typed, total):
    table = dealt().play("call")
    table.press(1, "raise", typed)
    assert table.game.table.deal.hand.price == total


@pytest.mark.parametrize("typed", ["19", "1001", "-50", "lots", ""])
def test_a_typed_raise_out_of_range_is_refused_with_the_range(typed):
    with pytest.raises(Refused, match="20 to 1,000"):
        dealt().press(0, "raise", typed)


def test_joining_cutting_and_another_members_leaving_spoil_no_button_or_clock():
    table = Table(4, buyin="1000")
    table.press(1, "cut", "my phrase")
    assert table.game.turn == 0
    table.press(0, "start")
    before = table.game.turn, table.game.waits()[0]
    table.press(4, "join")
    table.press(1, "leave")
    assert (table.game.turn, table.game.waits()[0]) == before
    assert table.game.table.deal.deck.phrases == ("my phrase",)
    assert table.screen.seats[-1].note == "1,000 · waiting"


def test_one_who_cannot_pay_is_told_why():
    table = Table(buyin="1000")
    table.give(1, 199 - 5_000)
    with pytest.raises(Refused, match="at least 200 chips, and you have 199"):
        table.press(1, "join")
    table.give(1, 1)
    assert table.press(1, "join").transfers == (Transfer(1, -200, 200, "buy-in"),)


@pytest.mark.parametrize(("wallet", "stack"), [(4_000, 1_000), (2, 997)])
def test_a_rebuy_in_a_hand_is_taken_for_the_next_as_far_as_the_wallet_goes(wallet, stack):
    table = dealt().play("call fold")
    table.give(1, wallet - 4_000)
    table.press(1, "rebuy")
    assert table.next_hand().stacks[1] == stack


def test_a_latecomer_sees_the_terms_and_a_waiting_player_their_own_price():
    table = dealt().play("30")
    assert table.screen.notes == (Row("The buy-in is 1,000 chips. 60 seconds a turn."),)
    assert rendered(table.game.screen(2, table.context)).status == "**{1} to act**. You owe 20."


def test_hands_deal_themselves_and_the_last_ones_winner_stays_on_show():
    table = dealt().fold_out()
    assert table.game.waits()[0] == Wait(4)
    assert table.next_hand().screen.notes[0].label == "Last hand: {2} won 10."
    assert stacked().play("allin call fold").game.waits()[0] == Wait(8)


def test_a_player_may_show_the_last_hands_cards_once_even_in_the_next():
    table = stacked().fold_out()
    assert "show-1" in table.labels(0)
    table.next_hand().press(0, "show-1")
    assert table.screen.notes[1] == Row("{0} showed", ("AH", "AD"))
    assert not any(row.cards for row in table.screen.seats)
    assert "show-1" not in table.labels(0)
    with pytest.raises(Refused):
        table.fold_out().press(1, "show-1")


def test_a_hand_moves_stakes_and_rebuy_tops_up_from_the_wallet():
    table = dealt().play("fold")
    step = table.press(1, "fold")
    assert step.transfers == (Transfer(1, 0, -5, "hand"), Transfer(2, 0, 5, "hand"))
    assert table.press(1, "rebuy").transfers == (Transfer(1, -5, 5, "rebuy"),)
    assert "rebuy" not in {*table.labels(1), *table.labels(2)}


def test_with_chips_turned_off_a_hand_finishes_and_only_leaving_is_left():
    table = dealt()
    table.settings = GuildSettings(chips=False)
    table.play("fold fold")
    for player, name in ((0, "next"), (1, "rebuy"), (5, "join")):
        with pytest.raises(Refused, match="turned off"):
            table.press(player, name)
    assert table.press(2, "leave").transfers == (Transfer(2, 1005, -1005, "cash-out"),)


def test_leaving_mid_hand_pays_the_stack_at_once_and_gives_up_the_bet():
    table = stacked().play("100")
    table.press(0, "leave")
    table.play("allin fold")
    assert table.stacks == {1: 1110, 2: 990}
    assert [(r.player, r.net) for r in table.results[0]] == [(1, 110), (2, -10), (0, -100)]

    table = dealt().play("100")
    assert table.press(0, "leave").transfers == (Transfer(0, 900, -900, "cash-out"),)
    assert table.game.seated == {1, 2}


def test_leaving_heads_up_ends_the_hand_at_once():
    table = dealt(2).play("100")
    assert table.press(0, "leave").finished
    assert (table.wallets[0], table.stacks) == (4_900, {1: 1_100})


def test_a_leavers_better_hand_is_neither_shown_nor_paid_when_the_rest_are_all_in():
    table = stacked(1_000, 300, 1_000).play("500 call")
    table.press(0, "leave")
    table.play("fold")
    assert (table.stacks, table.results[0][-1].net) == ({1: 610, 2: 990}, -300)
    assert not any(row.cards for row in table.screen.seats)


def test_nobody_can_be_made_to_fold_a_side_pot_to_a_leaver():
    table = stacked(1_000, 50, 1_000).play("100 call call check 200")
    table.press(0, "leave")
    assert [(r.player, r.net) for r in table.results[0]] == [(1, 100), (2, 200), (0, -300)]


@pytest.mark.parametrize(
    ("typed", "total"), [("min", 20), ("half pot", 22), ("Pot", 35), ("to 50", 50), ("all", 1_000)]
)
def test_a_raise_can_be_typed_in_words(typed, total):
    table = dealt()
    table.press(table.actor, "raise", typed)
    assert table.game.table.deal.hand.price == total


def test_a_bare_half_is_refused_since_it_could_be_of_the_pot_or_the_stack():
    table = dealt()
    with pytest.raises(Refused, match="half pot"):
        table.press(table.actor, "raise", "half")


def test_leaving_all_in_plays_the_hand_out_and_pays_what_it_wins():
    table = stacked().play("allin")
    table.press(0, "leave")
    table.play("call fold")
    assert [(r.player, r.outcome, r.net) for r in table.results[0]][-1] == (0, "win", 1_010)
    assert 0 not in table.stacks


def test_a_timeout_checks_or_folds_and_two_in_a_row_sit_the_member_out():
    table = dealt().play("call call")
    table.time_out()
    table.play("50").time_out()
    assert table.screen.seats[2].note == "990 · folded"
    assert table.next_hand().screen.seats[2].note == "990 · sitting out"
    table.press(2, "sit-in")
    assert 2 in table.next_hand().game.table.deal.owners


def test_a_move_between_two_timeouts_keeps_the_member_in():
    table = dealt(2).play("call")
    table.time_out()
    table.play("check check").time_out()
    assert table.game.table.seats.can_deal


def test_an_abandoned_table_closes_and_pays_everyone():
    table = dealt(8).play("call 50")
    for _ in range(20):
        if not table.game.closed:
            table.time_out()
    assert (table.game.closed, table.game.night.hands) == (True, 2)
    assert sum(table.wallets.values()) == table.total


def test_the_clock_is_the_servers_at_the_deal_and_is_long_against_computers():
    table = dealt(settings=GuildSettings(turn_seconds=30))
    table.settings = GuildSettings(turn_seconds=90)
    assert table.play("call").game.waits()[0] == Wait(30, on=1, remind=True)
    assert Table(computers=1).game.waits()[0] == Wait(SOLO_SECONDS, on=0)
    assert (
        dealt(clock=20).game.waits()[0].seconds
        == Table(computers=1, clock=20).game.waits()[0].seconds
        == 20
    )


def test_a_deal_is_announced_only_if_its_commitment_was_shown_first():
    table = Table(computers=1)
    assert table.screen.commitment == ("This deal", NextDeck.private("seed").commitment)
    assert not table.game.table.deal.deck.announced
    _, promised = table.play("fold").screen.commitment
    table.press(0, "next")
    assert (table.game.table.deal.deck.commitment, table.game.table.deal.deck.announced) == (
        promised,
        True,
    )


def test_their_screen_and_hint_tell_a_player_their_own_position():
    table = stacked()
    assert (table.own(2).cards, table.own(2).note) == (("JH", "JD"), "a pair of Jacks")
    table.play("call call check 20")
    question = table.game.ask(Action(2, "hint"), table.context)
    unseen = (None, None)
    assert [player.hole for player in question.hand.players] == [unseen, ("JH", "JD"), unseen]
    assert (question.seat, question.hand.live, question.hand.pot) == (1, [0, 1, 2], 50)
    table.settings = GuildSettings(hints=False)
    with pytest.raises(Refused, match="turned off"):
        table.ask(2, "hint")


def check_secrets(table):
    deal = table.game.table.deal
    public = [table.screen, rendered(table.game.buttons(table.context))]
    for player in (owner for owner in deal.owners if isinstance(owner, int)):
        # In a hand, the history and whatever was shown are of the one before.
        private = {"cards", "hint", *["phh"] * deal.hand.over} & set(table.labels(player))
        seen = [public, [table.ask(player, name) for name in private]]
        own = [r for r in table.game.results() if r.player == player]
        seen += [(r.view, replace(in_english(r), decks=())) for r in own]
        text = re.sub(r"[0-9a-f]{64}|The|This|Three|Aces?", "", text_of(seen))
        for seat, held in enumerate(deal.hand.players):
            if deal.owners[seat] != player and seat in deal.hidden_seats(None):
                for card in held.hole:
                    assert f'"{card}"' not in text
                    assert card_text(card) not in text
                    assert card[0] + card[1].lower() not in text


@pytest.mark.parametrize("seed", range(15))
def test_coming_and_going_at_random_keeps_every_chip_and_secret(seed):
    luck = random.Random(seed)
    options = {"buyin": "200"} if seed % 3 else {"computers": luck.randint(1, 7)}
    table = Table(seed=str(seed), wallet=600, **options)
    for _ in range(150):
        if table.game.closed:
            break
        player = table.actor if table.actor is not None and luck.random() < 0.7 else None
        player = luck.randrange(10) if player is None else player
        moves = [c for c in table.game.choices(player, table.context) if not c.private]
        moves = [c for c in moves if c.name not in {"leave", "end"} or luck.random() < 0.15]
        moves = [c for c in moves if not c.name.startswith(("show", "blinds"))]
        if table.actor is not None and luck.random() < 0.1:
            table.time_out()
        elif moves:
            table.press(player, luck.choice(moves).name, "all")
        if table.game.table.deal:
            check_secrets(table)
    for player in table.game.seated:
        table.dismiss(player)
        assert table.actor != player
    assert table.game.closed
    assert sum(table.wallets.values()) == table.total
