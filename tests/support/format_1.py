"""Today's table under the names of snapshot format 1, to compare with what those releases read.

It is written apart from the upgrade, and backwards, so that one slip cannot be in both.
"""

from engine.games.poker.tournament.levels import SPEEDS

# What a tournament's table had only because it was a cash game, and the parts of its old clock.
_UNUSED = {
    *("staked", "closed", "buyin", "named_blinds", "orbit", "night", "named_host", "paused"),
    *("locked", "ending", "unlisted", "hints_give_moves", "for_chips", "began", "restarts"),
}


def comparable(saved, found):
    """The two, with today's under the old names, and without what an upgrade works out."""
    clock = found["clocks"][0]
    game, old = dict(found["game"]), dict(saved["game"])
    if "table" in game:
        game |= _table(game["table"], old)
        if "night" in old and old["night"] is None:
            del old["night"]
    elif "tables" in game:
        game |= _tournament(game, old, found["clocks"])
    else:
        game |= {"upcoming": game["next_deck"], "told": game["seen_events"]}
        game |= {"ending": game["english_closure"]}
        game["party"] = game["lobby"] | {"awaited": game["lobby"]["invited"]}
        if game["round"]:
            game["round"] = game["round"] | {"told": game["round"].get("english_events")}
    return saved | {"game": old}, found | {
        "game": game,
        "house": found["settings"],
        "spent_reminder_id": found["stale_reminder_id"],
        "clock_from": clock["started"],
        "reminded": clock["reminded"],
        "wait_version": clock["version"],
        "paused": clock["paused"],
        "clock_paused": clock["paused"],
    }


def _table(table, old):
    for name in ("deal", "previous"):
        if old.get(name):  # the upgrade fills these in where they are empty
            old[name] = {
                key: value
                for key, value in old[name].items()
                if value or key not in ("posted", "blinds", "awarded")
            }
    return table | {
        "upcoming": table["next_deck"],
        "ring": table["seats"],
        "clock": table["turn_seconds"],
    }


def _tournament(game, old, clocks):
    old["tables"] = [{k: v for k, v in t.items() if k not in _UNUSED} for t in old["tables"]]
    tables = [
        _table(table, was) | {"turn": game["turns"][str(table["number"])]}
        for table, was in zip(game["tables"], old["tables"], strict=True)
    ]
    old["next_deck"] = {k: v for k, v in old.pop("upcoming").items() if k != "unannounced"}
    del old["interruptions"]
    found = {"tables": tables, "elapsed": 0, "read_at": clocks[0]["started"]}
    if (level := clocks[-1])["wait"]["keeps_time"]:
        earlier = (game["level"] - 1) * SPEEDS[game["speed"]].level_seconds
        found |= {
            "elapsed": earlier + level["ran_at"] - level["started"],
            "read_at": level["ran_at"],
        }
    if game["hold"]:
        until = game["hold"]["until"] or clocks[0]["started"] + clocks[0]["wait"]["seconds"]
        found["hold"] = game["hold"] | {"until": until}
    return found
