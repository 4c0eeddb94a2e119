"""A game alone, as JSON, in the form that it has inside a snapshot."""

import msgspec

from engine.games.registry import ANY_GAME

encode = msgspec.json.encode
decode = msgspec.json.Decoder(ANY_GAME).decode
