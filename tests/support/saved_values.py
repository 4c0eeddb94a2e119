"""What a release reads from a database, as plain values that a later release can be held to."""

import json

import msgspec
from msgspec import Struct

from engine.store import (
    bars,
    drills,
    guild_settings,
    league_standings,
    leagues,
    live_tables,
    puzzles,
    season_records,
    seasons,
    stats,
    wallets,
)
from engine.store.history_formats import EnglishView
from engine.store.schema import DAY
from engine.store.snapshot_format_1 import upgrade_game
from engine.tables import past_rounds
from tests.support import game_json


def read_values(db, table_ids, owners, now):
    def of_member(guild_id, user_id):
        return {
            "house": guild_settings.load(db, guild_id),
            "wallet": wallets.statement(db, guild_id, user_id, now),
            "stats": {record.game: record for record in stats.records(db, guild_id, user_id)},
            "season": seasons.load(db, guild_id, 1),
            "season record": season_records.load(db, guild_id, user_id, 1),
            "leagues": [
                (league, league_standings.ranked(db, guild_id, league.id))
                for league in leagues.of_guild(db, guild_id)
            ],
            "barred": bars.is_barred(db, guild_id, user_id),
            "drills": (drills.dealt(db, user_id), drills.records(db, user_id)),
            "puzzles": (puzzles.answer(db, user_id, int(now // DAY)), puzzles.totals(db, user_id)),
            "history": past_rounds.recent(db, guild_id, user_id, most=100),
        }

    return _plain(
        {
            "tables": {table_id: live_tables.load(db, table_id) for table_id in table_ids},
            "members": [of_member(*owner) for owner in owners],
        }
    )


def changes(saved, found, path=""):
    """Where a saved value is lost or different. A field that has been added is no change."""
    if isinstance(saved, dict) and isinstance(found, dict):
        for key, value in saved.items():
            yield from changes(value, found.get(key, "(missing)"), f"{path}.{key}")
    elif isinstance(saved, list) and isinstance(found, list) and len(saved) == len(found):
        for at, pair in enumerate(zip(saved, found, strict=True)):
            yield from changes(*pair, f"{path}[{at}]")
    elif saved != found:
        yield f"{path}: {saved!r} is now {found!r}"


def upgraded_game(file):
    """From a game alone, as snapshot format 1 saved it."""
    return game_json.decode(msgspec.json.encode(upgrade_game(json.loads(file.read_text()))))


def _plain(value):
    # Unlike msgspec, this spells out defaults: a changed default changes a saved game too.
    if isinstance(value, Struct):
        fields = zip(value.__struct_encode_fields__, value.__struct_fields__, strict=True)
        value = {saved_name: getattr(value, name) for saved_name, name in fields}
        if isinstance(value.get("view"), EnglishView):
            value = _plain(value.pop("view").saved) | value
    if isinstance(value, dict):
        return {str(key): _plain(item) for key, item in value.items()}
    return [*map(_plain, value)] if isinstance(value, list | tuple) else value
