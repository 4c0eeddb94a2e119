"""Post every kind of button and modal through the real process, and press one that was posted."""

import asyncio
import json
import re
import tomllib

from tests.support.loopback import Channel, Guild, Message
from tests.support.loopback.exchange import SUBMIT
from tests.support.loopback.message import TEXT_INPUT
from tests.support.loopback.world import ChannelKind

_CARD = re.compile("(?:10|[2-9JQKA])[♠♥♦♣]")
_TYPED = {"cut": "a phrase", "raise": "30", "rebet": "40", "join": "60"}

_CLASSROOM = ("blackjack", {"rules": "classroom"})
_CASINO = ("blackjack", {"bet": "100"})
_HOLDEM = ("poker", {"buyin": "200"})
_HEADS_UP = ("join", "start")

# A command, the buttons pressed after it, and those that are then left on show. Each of those
# gets a table of its own. "guest" stands for the second member.
_TABLES = (
    (("blackjack", {}), (), ("hit", "stand", "shuffle", "hint")),
    (("blackjack", {}), ("stand",), ("again", "review", "cut")),
    (_CLASSROOM, ("hit",), ("hit", "stand", "shuffle", "hint")),
    (("blackjack", {"rules": "classroom", "dealer": "guest"}), (), ("accept", "decline", "leave")),
    (("blackjack", {"rules": "classroom", "seats": 2}), (), ("join", "start")),
    (_CASINO, (), ("hit", "stand", "double", "split", "surrender", "insure", "decline", "hint")),
    (_CASINO, ("hit", "stand"), ("again", "rebet", "review")),
    (("blackjack", {"bet": "100", "seats": 3}), (), ("join", "start", "leave", "cut")),
    (("poker", {"opponent": "guest"}), (), ("accept", "decline")),
    (("poker", {}), (), ("again", "cut")),
    (_HOLDEM, (), ("join", "leave", "cut")),
    (_HOLDEM, ("join",), ("start",)),
    (_HOLDEM, _HEADS_UP, ("fold", "call", "raise", "raise-min", "raise-pot", "allin", "leave")),
    (_HOLDEM, (*_HEADS_UP, "raise-pot", "call"), ("check", "raise-half", "cards", "hint")),
    (_HOLDEM, (*_HEADS_UP, "fold"), ("next", "phh", "cards", "rebuy")),
    (("poker", {"computers": 2}), (), ("call", "fold")),
)
# A command, the labels pressed after it, and the label that is left on show.
_MENUS = (
    *(("history", (), label) for label in ("Older", "Verify", "Hand history")),
    *(("history", ("Older",), label) for label in ("Newer", "Verify", "Review")),
    ("leaderboard", (), "By wins"),
    ("leaderboard", ("By wins",), "By chips"),
    *(("privacy", (), label) for label in ("Download", "Take a break", "Delete")),
    ("privacy", ("Take a break",), "Cancel"),
    *(("privacy", ("Take a break",), span) for span in ("1 day", "1 week", "30 days", "1 year")),
    ("privacy", ("Take a break", "1 week"), "Start a break of 1 week"),
    ("privacy", ("Delete",), "Delete everything"),
)


async def post_everything(discord):
    """A press, not yet made, for each kind of custom id."""
    presses = await _sitting_out(discord)  # first, since it lets clocks run out
    for command, earlier, names in _TABLES:
        for name in names:
            presses += await _table_presses(discord, command, earlier, name)
    for command, earlier, label in _MENUS:
        presses.append(await _menu_press(discord, command, earlier, label))
    return presses


async def press_saved(discord, press):
    """Make a saved press, and return what came of it, leaving out the wording."""
    member = discord.member(press["name"], id=press["user"])
    channel = Channel(ChannelKind.TEXT, Guild(press["guild"]), id=press["channel"])
    message = Message(channel, press["flags"], components=press["components"], id=press["message"])
    message.post()
    if press["typed"] is None:
        exchange = await member.click(message, custom_id=press["custom_id"])
    else:
        box = {"type": TEXT_INPUT, "custom_id": "text", "value": press["typed"]}
        data = {"custom_id": press["custom_id"], "components": [{"type": 18, "component": box}]}
        exchange = await member.interact(SUBMIT, channel, data, message)
    if exchange.modal:
        return {"modal": exchange.modal["custom_id"]}
    answer = exchange.message
    chips = (await member.slash(channel, "chips")).text
    return {
        "in_place": answer is message,
        "private": answer.ephemeral,
        "buttons": dict.fromkeys(answer.buttons.values(), True),
        "cards": dict.fromkeys(sorted(_CARD.findall(answer.text)), True),
        "files": {name: _parsed(name, data) for name, data in answer.files.items()},
        "balance_and_stake": re.findall(r": \*\*([\d,]+)\*\*", chips),
    }


def _parsed(name, data):
    return tomllib.loads(data.decode()) if name.endswith(".phh") else json.loads(data)


def _people(discord):
    return discord.member("Ann"), discord.member("Bob")


def _custom_ids(message):
    return {custom_id.split(":")[-1]: custom_id for custom_id in message.buttons.values()}


def _saved(member, message, custom_id, typed=None):
    return {
        "custom_id": custom_id,
        "typed": typed,
        "name": member.name,
        "user": member.id,
        "guild": message.channel.guild.id,
        "channel": message.channel.id,
        "message": message.id,
        "flags": message.flags,
        "components": message.components,
    }


def _presser(people, message, name):
    """Whose button it is."""
    ann, bob = people
    if name in {"join", "accept"} or (name == "decline" and "accept" in _custom_ids(message)):
        return bob
    return bob if "**Bob to act" in message.text else ann


async def _table(discord, command, moves, wanted, people=None, channel=None):
    """Deals again and again, until the cards allow `moves` and then `wanted`."""
    name, options = command
    while True:
        seated = people or _people(discord)
        given = {key: seated[1] if value == "guest" else value for key, value in options.items()}
        message = (
            await seated[0].slash(channel or discord.guild().channel(), name, **given)
        ).message
        for move in moves:
            if move not in _custom_ids(message):
                break
            await _presser(seated, message, move).click(
                message, custom_id=_custom_ids(message)[move]
            )
        else:
            if wanted in _custom_ids(message):
                return seated, message


async def _table_presses(discord, command, earlier, name):
    people, message = await _table(discord, command, earlier, name)
    member, custom_id = _presser(people, message, name), _custom_ids(message)[name]
    presses = [_saved(member, message, custom_id)]
    if name in _TYPED and (name != "join" or "bet" in command[1]):
        form = (await member.click(message, custom_id=custom_id)).modal
        presses.append(_saved(member, message, form["custom_id"], _TYPED[name]))
    return presses


async def _sitting_out(discord):
    (ann, bob), message = await _table(discord, _HOLDEM, _HEADS_UP, "call")
    while "sit-in" not in (offered := _custom_ids(message)):
        if "next" in offered:
            await bob.click(message, custom_id=offered["next"])
        elif "**Bob to act" in message.text:
            await bob.click(message, custom_id=offered["raise-min"])
        else:
            edits = message.edits
            discord.skip(61)
            while message.edits == edits:
                await asyncio.sleep(0.05)
    return [_saved(ann, message, offered["sit-in"])]


async def _menu_press(discord, command, earlier, label):
    people, message = await _table(discord, _CASINO, ("stand",), "again")
    await _table(discord, _HOLDEM, (*_HEADS_UP, "fold"), "next", people, message.channel)
    ann = people[0]
    message = (await ann.slash(message.channel, command)).message
    for pressed in earlier:
        await ann.click(message, pressed)
    return _saved(ann, message, message.buttons[label])
