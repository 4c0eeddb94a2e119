"""Random nights, written as both files and read back. HOLDEM_HANDS=50000 runs a longer sweep."""

import io
import re
import tomllib
from collections import Counter
from random import Random

import pokerkit
import pytest

from engine.cards.reader import read_cards
from engine.games.poker.betting.hand import Hand
from engine.games.poker.betting.pots import awards, pots
from engine.games.poker.histories.cards import cards_text
from engine.games.poker.histories.formats import hands_in
from engine.games.poker.histories.pokerstars_writer import Setting
from engine.games.poker.histories.settlement import settlement_of
from engine.games.poker.table.view import HandView, hand_results
from engine.games.results import Attachment, Result
from engine.store.history_formats import EnglishResult, EnglishView
from engine.tables.hand_histories import night_files
from tests.support.holdem import Table
from tests.support.phh import DEALT, history
from tests.support.pokerkit_oracle import HANDS, same_but_for_odd_chips
from tests.support.tournament import play_at_random

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")

SETTING = Setting(game_id=7, time="2027/01/15 08:00:00 ET")


class Night(Table):
    """Keeps each result whole."""

    def __init__(self, *args, **options):
        self.kept = []
        super().__init__(*args, **options)

    def press(self, *args):
        before = self.game.table
        super().press(*args)
        if deal := self.game.table.hand_finished_since(before):
            self.kept.append(deal)
        return self


def cash_night(seed, *, short_stacks):
    """Its hands. Players come, post and go."""
    luck = Random(seed)
    table = Night(luck.randint(2, 6), seed=str(seed))
    table.press(0, "start")
    for _ in range(150):
        player = luck.randrange(8)
        offered = table.labels(player)
        if extras := sorted({"join", "post", "rebuy"} & offered.keys()):
            table.press(player, luck.choice(extras))
        elif player and "leave" in offered and luck.random() < 0.1:
            table.press(player, "leave")
        elif table.actor is not None:
            moves = {"fold", "check", "call", "raise-min", "raise-pot", "allin"}
            moves = sorted(moves & table.labels(table.actor).keys())
            table.play(luck.choice(moves + [move for move in moves if move[0] in "cf"] * 3))
        elif "next" in offered:
            for seat in table.game.table.seats:
                if short_stacks and seat.stack and luck.random() < 0.3:
                    table.change_seat(seat.owner, stack=luck.randint(1, 25))
                elif not short_stacks and 0 < seat.stack < 100:
                    table.change_seat(seat.owner, stack=100)
            table.press(player, "next")
    return table.kept


def tournament_night(seed):
    results = []

    def watch(event):
        results.extend(event.game.results())
        event.now += 5  # so that it reaches the antes

    play_at_random(seed, Random(seed).randint(3, 12), watch)
    views = {(r.view.number, r.player): r for r in results if isinstance(r.view, HandView)}
    return list(views.values())


def files_of(results):
    files = night_files((result, SETTING) for result in results).files
    return files["holdem-night.phhs"].decode(), files["holdem-night.txt"].decode()


def read_back(text):
    return [read(hand) for hand, read in hands_in(iter([text]), many=True)]


def check_both_files(results, seen):
    for text in files_of(results):
        for result, read in zip(results, read_back(text), strict=True):
            view, hand = result.view, read.finished()
            assert settlement_of(read, hand).nets == view.nets(), read
            hero = view.owners.index(result.player)
            assert read.names == [
                "Hero" if owner == result.player else f"Player{owner + 1}_7"
                for owner in view.owners
            ]
            known = {seat for seat, player in enumerate(hand.players) if any(player.hole)}
            assert known == {hero, *view.hand.shown}
            seen.update(move.verb for move in hand.moves)
            seen.update(post=min(view.posted) < 0, side_pot=len(view.awarded) > 1)
    for fields in tomllib.loads(files_of(results)[0]).values():
        assert min(fields["blinds_or_straddles"]) >= 0


def test_cash_nights_read_back_with_the_same_nets_names_and_cards():
    seen = Counter()
    for seed in range(HANDS // 200):
        deals = cash_night(seed, short_stacks=seed % 2)
        check_both_files([Random(seed).choice(hand_results(deal)) for deal in deals], seen)
    assert {"post", "side_pot", "return", "raise"} <= (+seen).keys()


def test_tournaments_read_back_with_the_same_nets_names_and_cards():
    seen = Counter()
    for seed in range(HANDS // 600):
        results = tournament_night(seed)
        check_both_files([result for result in results if result.player < 2], seen)
    assert {"ante", "side_pot", "return"} <= (+seen).keys()


def test_a_player_who_left_while_all_in_is_written_as_a_muck():
    table, seen = Night(3), Counter()
    table.change_seat(0, stack=300)
    table.press(0, "start").play("allin call").press(1, "leave").play("fold")
    check_both_files(hand_results(table.kept[0]), seen)
    assert seen["muck"]


def test_a_short_all_in_wins_only_part_of_a_post_that_was_given_up():
    holes = map(read_cards, ("2c 7d", "3c 7h", "As Ah", "4c 7s"))
    blinds = 5, 10, 0, -10
    hand = Hand.open([100, 100, 4, 100], list(holes), blinds, 10).call().fold().fold().call()
    for street in ("Kd Qd 9s", "Jc", "8h"):
        hand = hand.deal(read_cards(street))
    view = HandView(number=1, owners=(0, 1, 2, 3), hand=hand, awarded=awards(hand), posted=blinds)
    assert view.nets() == [-5, 3, 12, -10]
    check_both_files([Result(player=0, outcome="lose", view=view)], Counter())


def test_a_hand_that_an_earlier_release_saved_as_phh_is_in_both_files():
    old = history(
        f"{DEALT}, d dh p4 ????, p3 cc, p4 f, p1 f, p2 f",
        antes=[0] * 4,
        blinds_or_straddles=[5, 10, -10, 0],
        starting_stacks=[100] * 4,
        players=["Hero", "Seat 2", "Seat 3", "Seat 4"],
    ).replace("KhKd", "????")
    facts = {"player": 0, "outcome": "lose"}
    saved = EnglishResult(**facts, rows=(), moves=(), verdict="", attachment=Attachment("", old))
    for text in files_of([Result(**facts, view=EnglishView(saved=saved))]):
        (read,) = read_back(text)
        assert settlement_of(read, read.finished()).nets == [-5, -10, 15, 0]
        assert "-10" not in text


def test_no_hidden_card_is_anywhere_in_either_file():
    hidden = 0
    for deal in cash_night(1, short_stacks=False):
        for result in hand_results(deal):
            written = set(re.findall("[2-9TJQKA][shdc]", "".join(files_of([result]))))
            for seat in deal.hidden_seats(result.player):
                cards = cards_text(deal.hand.players[seat].hole, " ").split()
                assert written.isdisjoint(set(cards) - {"Th", "Ac", "Ad", "As"})  # in words too
                hidden += 1
    assert hidden > 20


def test_pokerkit_reads_both_files_to_the_same_stacks():
    posts = 0
    for seed in range(HANDS // 400):
        deals = [
            deal
            for deal in cash_night(seed, short_stacks=False)
            # pokerkit fails on a side pot whose last owner mucks.
            if not any(set(pot.seats).isdisjoint(deal.hand.live) for pot in pots(deal.hand))
            # With no small blind, it takes a post in the second seat for the big one.
            and deal.posted[1] >= 0
        ]
        phhs, text = files_of([hand_results(deal)[0] for deal in deals])
        for histories in (
            pokerkit.HandHistory.load_all(io.BytesIO(phhs.encode())),
            pokerkit.HandHistory.from_pokerstars(text, error_status=True),
        ):
            for deal, read in zip(deals, histories, strict=True):
                assert same_but_for_odd_chips(deal.hand, list(read)[-1].stacks), read.dumps()
                posts += min(deal.posted) < 0
    assert posts
