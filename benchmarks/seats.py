"""What a night and a tournament share: members who play from private seats, and the last checks."""

from collections.abc import Iterator, Mapping
from random import Random

from benchmarks.figures import Figure
from tests.process.running_bot import RunningBot, choices, seat_from
from tests.support.loopback import Channel, Exchange, Member, Message

BUYIN = 100


async def register(
    channel: Channel, members: list[Member], speed: str
) -> tuple[Message, dict[Member, Message], list[Exchange]]:
    """Start a tournament of these members. Returns its lobby, the seats and the interactions."""
    host, *guests = members
    sent = [host.slash(channel, "tournament", buyin=str(BUYIN), speed=speed)]
    seats = {host: await seat_from(sent[0])}
    lobby = sent[0].message
    for guest in guests:
        sent.append(guest.click(lobby, "Join"))
        seats[guest] = await seat_from(sent[-1])
    sent.append(await host.click(lobby, "Start"))
    return lobby, seats, sent


def random_move(seat: Message, weights: Mapping[str, float], chance: Random) -> str | None:
    """One of those that the seat offers. Nobody folds who can check."""
    offered = choices(seat)
    moves = [m for m in weights if m in offered and not (m == "fold" and "check" in offered)]
    return chance.choices(moves, [weights[m] for m in moves])[0] if moves else None


def confirmation(seat: Message) -> str | None:
    """The choice that confirms the last press, if the seat asks for that."""
    return next((name for name in choices(seat) if name.startswith("+!")), None)


def faults(running: RunningBot) -> Iterator[Figure]:
    yield Figure("Differences in the audit", len(running.audit().differences), 0)
    yield Figure("Errors in the log", running.bot.log.count("Traceback"), 0)
