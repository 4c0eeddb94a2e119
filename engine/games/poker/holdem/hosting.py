"""What the host, or anyone with Manage Server, may do to a table."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.games.game import Action, Context
from engine.games.menus import opener
from engine.games.poker.computers.play import COMPUTERS
from engine.games.poker.holdem.change import Change
from engine.games.poker.holdem.deal import Owner
from engine.games.poker.holdem.options import BLINDS_EXAMPLE, read_blinds
from engine.games.poker.holdem.seats import MOST_SEATS
from engine.games.poker.holdem.state import HoldemState
from engine.games.poker.holdem.view import name_of
from engine.games.screen import Choice, Prompt, Style
from engine.text.messages import Text, msg, msg_for


def control(name: str, label: Text, style: Style = Style.PLAIN) -> Choice:
    return Choice(name, label, style, anytime=True, discord_only=True)


HOST_MENU = opener("host", msg_for("button", "Host"))
REMOVE_MENU = opener("removing", msg_for("button", "Remove…"))
PAUSE = control("pause", msg_for("button", "Pause"))
RESUME = control("resume", msg_for("button", "Resume"), Style.PRIMARY)
LOCK = control("lock", msg_for("button", "Lock"))
UNLOCK = control("unlock", msg_for("button", "Unlock"))
ADD_COMPUTER = control("add-computer", msg_for("button", "Add computer"))
INVITE = control("invite", msg_for("button", "Invite friends"))
FULL_HINTS = control("full-hints", msg_for("button", "Let hints give moves"))
ODDS_ONLY = control("odds-only", msg_for("button", "Keep hints to the odds"))
END = control("end", msg_for("button", "End the night"), Style.NEGATIVE)
GO_ON = control("go-on", msg_for("button", "Play on"))
BLINDS = replace(
    control("blinds", msg_for("button", "Blinds…")),
    prompt=Prompt(msg("Change the blinds"), msg("New blinds"), BLINDS_EXAMPLE, 49),
)

FOR_THE_HOST = msg("That is for the host, or for someone with Manage Server.")
REMOVE_PREFIX = "remove-"
# The buy-in must stay worth this many, so that new blinds cannot take much of a stack.
_LEAST_BIG_BLINDS_ON_CHANGE = 10


def is_host(table: HoldemState, player: int, context: Context) -> bool:
    return player == context.manager or player == table.host


def host_choices(table: HoldemState, player: int, context: Context) -> Iterator[Choice]:
    yield from (HOST_MENU, BLINDS, RESUME if table.paused else PAUSE)
    yield UNLOCK if table.locked else LOCK
    if table.ending:
        if not context.season_over:
            yield GO_ON
    elif table.running:
        yield replace(END, confirm=msg("End the night after this hand, and pay everyone?"))
    else:
        yield replace(END, confirm=msg("End the night now, and pay everyone?"))
    if not table.staked and len(table.seats.seats) < MOST_SEATS:
        yield ADD_COMPUTER
    if table.staked and context.settings.hints:
        yield ODDS_ONLY if table.hints_give_moves else FULL_HINTS
    if table.unlisted and context.others_present:
        yield INVITE
    if removals := removal_choices(table, player):
        yield REMOVE_MENU
        yield from removals


def removal_choices(table: HoldemState, player: int) -> list[Choice]:
    return [
        _removal(seat.owner)
        for seat in table.seats
        if seat.owner != player and not (seat.left or seat.leaving)
    ]


def play_host_move(change: Change, action: Action) -> bool:
    """False unless `action` is one of `host_choices`."""
    table = change.table
    match action.name:
        case PAUSE.name:
            change.set(paused=True)
        case RESUME.name:
            change.resume()
        case LOCK.name | UNLOCK.name:
            change.set(locked=action.name == LOCK.name)
        case BLINDS.name:
            most = table.buyin // _LEAST_BIG_BLINDS_ON_CHANGE
            change.set(named_blinds=read_blinds(action.text, change.context.language, most))
        case END.name if not table.running:
            change.close()
        case END.name | GO_ON.name:
            change.set(ending=action.name == END.name)
        case ADD_COMPUTER.name:
            change.sit(next(name for name in COMPUTERS if not table.seats.find(name)), table.buyin)
        case FULL_HINTS.name | ODDS_ONLY.name:
            change.set(hints_give_moves=action.name == FULL_HINTS.name)
        case INVITE.name:
            change.set(unlisted=False)
        case name if name.startswith(REMOVE_PREFIX):
            _remove(
                change, next(s.owner for s in table.seats if name == f"{REMOVE_PREFIX}{s.owner}")
            )
        case _:
            return False
    return True


def _removal(owner: Owner) -> Choice:
    confirm = None
    if isinstance(owner, int):
        confirm = msg("Remove {name}? They are paid, and cannot come back.", name=name_of(owner))
    return Choice(
        f"{REMOVE_PREFIX}{owner}", name_of(owner), anytime=True, discord_only=True, confirm=confirm
    )


def _remove(change: Change, owner: Owner) -> None:
    deal = change.table.running
    if isinstance(owner, int):
        change.set_account(owner, removed=True)
    if not deal or owner not in deal.owners:
        change.unseat([owner])
    elif isinstance(owner, int) and deal.owners.index(owner) not in deal.contenders:
        change.leave(owner)
    else:  # a host must not win a pot by removing a rival
        change.set_seat(owner, leaving=True)
