"""Upgrade a snapshot of format 1, which the releases up to 0.1.0 saved, to format 2."""

from typing import Any

import msgspec

from engine.games.poker.betting.hand import Hand, usual_blinds
from engine.games.poker.betting.pots import awards
from engine.games.poker.tournament.levels import SPEEDS
from engine.games.registry import ANY_GAME
from engine.store.clocks import for_waits

Json = dict[str, Any]

_OF_A_TABLE = ("number", "next_deck", "seats", "deal", "previous", "top", "turn_seconds", "level")


def upgrade(saved: Json, version: int) -> Json:
    game, began = saved["game"], saved["clock_from"]
    read_at, elapsed = game.get("read_at", 0), game.get("elapsed", 0)
    upgraded = msgspec.json.decode(msgspec.json.encode(upgrade_game(game)), type=ANY_GAME)
    # Any start forgives its downtime, so only a tournament's level needs its exact time.
    clocks = for_waits([], upgraded, saved.get("wait_version") or version, began)
    clocks[0].reminded, clocks[0].paused = saved.get("reminded", False), saved.get("paused", False)
    for clock in clocks:
        if clock.wait.keeps_time:
            clock.started, clock.ran_at = read_at - elapsed % clock.wait.seconds, read_at
    return saved | {"format": 2, "game": upgraded, "clocks": clocks, "moved_at": began}


def upgrade_game(game: Json) -> Json:
    match game["kind"]:
        case "holdem":
            return _cash_game(game)
        case "tournament":
            return _tournament(game)
    _rename(game, upcoming="next_deck", party="lobby", told="seen_events", ending="english_closure")
    _rename(game["lobby"], awaited="invited")
    _rename(game.get("round") or {}, told="english_events")
    return game


def _cash_game(game: Json) -> Json:
    table = _table(game)
    # The first release kept no accounts, so its tables' nights begin here.
    night = game.get("night") or {}
    if "night" not in game:
        night["accounts"] = [
            {"owner": seat["owner"], "bought": seat["stack"], "played": "deal" in table}
            for seat in table["seats"]["seats"]
        ]
    accounts = night.get("accounts", [])
    for arrival, account in enumerate(accounts):
        account["arrival"] = arrival
    return game | {"table": table, "night": night | {"arrivals": len(accounts)}}


def _tournament(game: Json) -> Json:
    tables = game.get("tables", [])
    if (hold := game.get("hold")) and hold["kind"] != "scheduled":
        del hold["until"]
    return game | {
        "next_deck": game["upcoming"],
        "level": 1 + int(game.get("elapsed", 0) // SPEEDS[game["speed"]].level_seconds),
        "turns": {table["number"]: table.get("turn", 0) for table in tables},
        "tables": [_table(table) for table in tables],
    }


def _table(game: Json) -> Json:
    _rename(game, upcoming="next_deck", ring="seats", clock="turn_seconds")
    for at, seat in enumerate(game["seats"]["seats"]):
        seat.setdefault("place", at)
    for deal in filter(None, (game.get("deal"), game.get("previous"))):
        hand = msgspec.convert(deal["hand"], Hand)
        deal.setdefault("posted", usual_blinds(hand.min_bet, len(hand.players)))
        deal.setdefault("blinds", (hand.min_bet // 2, hand.min_bet))
        if hand.over and "awarded" not in deal:
            deal["awarded"] = awards(hand)
    return {name: game[name] for name in _OF_A_TABLE if name in game}


def _rename(saved: Json, **names: str) -> None:
    saved.update({new: saved.pop(old) for old, new in names.items() if old in saved})
