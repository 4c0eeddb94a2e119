"""Post every kind of button and modal through the real process, and press one that was posted."""

import json
import re
import tomllib

from engine.games.menus import ALL_HANDS
from engine.store import live_tables
from tests.process.running_bot import seat_from, turn
from tests.support.loopback import Channel, Guild, Message, until
from tests.support.loopback.exchange import SUBMIT
from tests.support.loopback.message import COMPONENTS_V2, TEXT_INPUT
from tests.support.loopback.world import ChannelKind

_CARD = re.compile("(?:10|[2-9JQKA])[♠♥♦♣]")
_TYPED = {"cut": "a phrase", "raise": "30", "rebet": "40", "join": "60", "blinds": "2/4"}

_CLASSROOM = ("blackjack", {"rules": "classroom"})
_CASINO = ("blackjack", {"bet": "100"})
_HOLDEM = ("poker", {"buyin": "200"})
_PRACTICE = ("poker", {"game": "holdem"})
_COMPUTERS = ("poker", {"computers": 2})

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
)
# The same for Hold'em. Each press is a name, and a choice on that member's seat or, after "@", on
# the public message. A choice's own number is left out. Ann is first to act.
_DEALT = ("Bob @join", "Ann @start")
_LATE = ("Cat @join", *_DEALT, "Dan @join")
_FLOP = (*_DEALT, "Ann raise-pot", "Bob call")
_FOLDED = (*_DEALT, "Ann fold", "Ann more")
_HOSTING = (*_DEALT, "Ann more", "Ann +host")
_SEATS = (
    (_HOLDEM, (), "Bob", "@join"),
    (_HOLDEM, ("Bob @join",), "Ann", "@start @cards start"),
    (_HOLDEM, _DEALT, "Ann", "fold call raise raise-min raise-pot allin time more"),
    (_HOLDEM, _DEALT, "Bob", "early-check-fold early-call-any early-call"),
    (_HOLDEM, (*_DEALT, "Bob early-call-any"), "Bob", "undo"),
    (_HOLDEM, (*_DEALT, "Ann allin"), "Ann", "+!allin +less"),
    (_HOLDEM, _LATE, "Dan", "post"),
    (_HOLDEM, (*_LATE, "Dan post"), "Dan", "wait"),
    (_HOLDEM, _FLOP, "Bob", "check raise-half"),
    (_HOLDEM, (*_FLOP, "Bob fold"), "Bob", "+!fold"),
    (_HOLDEM, (*_FLOP, "Bob more"), "Bob", "+hint +rebuy +sit-out +cut +commitments +leave less"),
    (_HOLDEM, (*_FLOP, "Bob more", "Bob +leave"), "Bob", "+!leave"),
    (_HOLDEM, (*_FLOP, "Bob more", "Bob +rebuy", "Bob more"), "Bob", "+no-rebuy"),
    (_HOLDEM, _FOLDED, "Ann", "+phh +show +results +host"),
    (_HOLDEM, (*_FOLDED, "Ann +sit-out"), "Ann", "sit-in"),
    (_HOLDEM, _HOSTING, "Ann", "+pause +blinds +lock +removing +end"),
    (_HOLDEM, (*_HOSTING, "Ann +pause"), "Ann", "resume"),
    (_HOLDEM, (*_HOSTING, "Ann +lock", "Ann more", "Ann +host"), "Ann", "+unlock"),
    (_HOLDEM, (*_HOSTING, "Ann +end"), "Ann", "+!end"),
    (_HOLDEM, (*_HOSTING, "Ann +end", "Ann +!end", "Ann more", "Ann +host"), "Ann", "+go-on"),
    (_HOLDEM, (*_HOSTING, "Ann +removing"), "Ann", "+remove"),
    (_HOLDEM, (*_HOSTING, "Ann +removing", "Ann +remove"), "Ann", "+!remove"),
    (_HOLDEM, (*_FOLDED, "Ann +results"), "Ann", f"+{ALL_HANDS.name}"),
    (_PRACTICE, ("Ann more", "Ann +host"), "Ann", "+add-computer"),
    (_COMPUTERS, (), "Ann", "call fold"),
    (_COMPUTERS, ("Ann fold",), "Ann", "next"),
    (_COMPUTERS, ("Ann more", "Ann +host"), "Ann", "+invite"),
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
    presses = []
    for command, earlier, name, wanted in _SEATS:
        for choice in wanted.split():
            presses += await _seat_presses(discord, command, earlier, name, choice)
    for command, earlier, names in _TABLES:
        for name in names:
            presses += await _table_presses(discord, command, earlier, name)
    for command, earlier, label in _MENUS:
        presses.append(await _menu_press(discord, command, earlier, label))
    return presses


def stop_clocks(discord, presses):
    """Before the bot starts. A hand that dealt itself would leave a saved button stale."""
    guilds = {saved["guild"] for saved in presses}
    discord.gateway.guilds += [Guild(number, available=False) for number in guilds]


async def finish_from_seats(running, saved):
    """Check and call through the hand at a saved press's table. False if none is under way."""
    channel = Channel(ChannelKind.TEXT, Guild(saved["guild"]), id=saved["channel"])
    number = int(saved["custom_id"].split(":")[1])
    table = running.read(lambda db: live_tables.load(db, number, lock=False))
    if not (table and table.game.running):
        return False
    members = {}
    for player in table.game.seated:
        known = table.members[player]
        member = members[player] = running.discord.member(known.name, id=known.user_id)
        if table.message_id:
            public = Message(channel, id=table.message_id, flags=COMPONENTS_V2)
            opening = member.click(public, custom_id=f"c:{number}:{table.game.turn}:cards")
        else:
            opening = member.slash(channel, "poker")
        running.seats[member] = seat = await seat_from(opening)
    rounds = {
        members[p]: running.rounds(members[p]) for p in table.game.running.owners if p in members
    }
    while deal := (game := running.saved(seat).game).running:
        owes = deal.hand.to_call(deal.hand.actor)
        reply = await running.play(members[deal.actor], "call" if owes else "check")
        if "Confirm" in reply.message.buttons:  # a call of the whole stack
            reply = await members[deal.actor].click(reply.message, "Confirm")
        assert turn(reply.message) > game.turn
    assert all(running.rounds(member) == before + 1 for member, before in rounds.items())
    return True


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
    if answer is message and not press.get("result", {}).get("in_place", True):
        answer = await exchange.followup()  # the table was first redrawn, with its new deck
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
    return tomllib.loads(data.decode()) if name.endswith((".phh", ".phhs")) else json.loads(data)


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


async def _table(discord, command, moves, wanted):
    """Deals again and again, until the cards allow `moves` and then `wanted`."""
    name, options = command
    while True:
        seated = _people(discord)
        given = {key: seated[1] if value == "guest" else value for key, value in options.items()}
        message = (await seated[0].slash(discord.guild().channel(), name, **given)).message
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


def _button(message, choice):
    """Its custom id, if it is on show."""
    pattern = re.escape(choice.removeprefix("@")) + r"(-[\d.]+)?"
    found = (each for name, each in _custom_ids(message).items() if re.fullmatch(pattern, name))
    return next(found, None)


async def _seated(discord, command, moves, people, channel):
    """Each member's seat, and under "@" the public message. None if the cards forbid `moves`."""
    discord.set_available(channel.guild, False)  # which stops its clocks
    members = {member.name: member for member in people}
    opening = members["Ann"].slash(channel, command[0], **command[1])
    messages = {"Ann": await seat_from(opening), "@": opening.message}
    for name, choice in map(str.split, moves):
        message = messages["@" if "@" in choice else name]
        if not (custom_id := await _offered(message, choice, alone=command is _COMPUTERS)):
            return None
        pressed = await members[name].click(message, custom_id=custom_id)
        if choice == "@join":
            messages[name] = await seat_from(pressed)
        await until(lambda: len(set(map(turn, messages.values()))) == 1)
    return messages


async def _offered(message, choice, *, alone):
    """Against computers it depends on the cards. Otherwise it may still be on its way."""
    if alone:
        return _button(message, choice)
    try:
        return await until(lambda: _button(message, choice))
    except TimeoutError:
        raise AssertionError(f"no {choice} among {list(_custom_ids(message))}") from None


async def _seat_presses(discord, command, earlier, name, choice):
    custom_id = None
    while not custom_id:
        people = {each: discord.member(each) for each in ("Ann", "Bob", "Cat", "Dan")}
        channel = discord.guild().channel()
        if messages := await _seated(discord, command, earlier, people.values(), channel):
            message = messages["@" if "@" in choice else name]
            custom_id = await _offered(message, choice, alone=command is _COMPUTERS)
    member = people[name]
    presses = [_saved(member, message, custom_id)]
    if typed := _TYPED.get(choice.removeprefix("+")):
        form = (await member.click(message, custom_id=custom_id)).modal
        presses.append(_saved(member, message, form["custom_id"], typed))
    return presses


async def _menu_press(discord, command, earlier, label):
    people, message = await _table(discord, _CASINO, ("stand",), "again")
    ann = people[0]
    await _seated(discord, _HOLDEM, (*_DEALT, "Ann fold"), people, message.channel)
    message = (await ann.slash(message.channel, command)).message
    for pressed in earlier:
        await ann.click(message, pressed)
    return _saved(ann, message, message.buttons[label])
