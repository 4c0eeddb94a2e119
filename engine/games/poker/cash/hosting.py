"""What the host, or anyone with Manage Server, may do to a cash game."""

from collections.abc import Iterator

from engine.games.game import Action, Context
from engine.games.poker.cash.change import Change
from engine.games.poker.cash.options import BLINDS_EXAMPLE, read_blinds
from engine.games.poker.cash.state import CashState
from engine.games.poker.computers.play import COMPUTERS
from engine.games.poker.table import controls
from engine.games.poker.table.controls import control
from engine.games.poker.table.deal import Owner
from engine.games.poker.table.view import name_of
from engine.games.screen import Choice, Prompt, Style
from engine.structs import replace
from engine.text.messages import msg, msg_for

LOCK = control("lock", msg_for("button", "Lock"))
UNLOCK = control("unlock", msg_for("button", "Unlock"))
ADD_COMPUTER = control("add-computer", msg_for("button", "Add computer"))
INVITE = control("invite", msg_for("button", "Invite friends"))
END = control("end", msg_for("button", "End the night"), Style.NEGATIVE)
GO_ON = control("go-on", msg_for("button", "Play on"))
BLINDS = replace(
    control("blinds", msg_for("button", "Blinds…")),
    prompt=Prompt(msg("Change the blinds"), msg("New blinds"), BLINDS_EXAMPLE, 49),
)

# The buy-in must stay worth this many, so that new blinds cannot take much of a stack.
_LEAST_BIG_BLINDS_ON_CHANGE = 10


def is_host(game: CashState, player: int, context: Context) -> bool:
    return player == context.manager or player == game.host


def host_choices(game: CashState, player: int, context: Context) -> Iterator[Choice]:
    yield from (controls.HOST_MENU, BLINDS, controls.RESUME if game.paused else controls.PAUSE)
    yield UNLOCK if game.locked else LOCK
    if game.ending:
        if not context.season_over:
            yield GO_ON
    elif game.table.running:
        yield replace(END, confirm=msg("End the night after this hand, and pay everyone?"))
    else:
        yield replace(END, confirm=msg("End the night now, and pay everyone?"))
    if not game.staked and not game.is_full:
        yield ADD_COMPUTER
    if game.staked and game.variant.judges_moves(context.settings):
        yield controls.ODDS_ONLY if game.hints_give_moves else controls.FULL_HINTS
    if game.unlisted and context.others_present:
        yield INVITE
    if removals := removal_choices(game, player):
        yield controls.REMOVE_MENU
        yield from removals


def removal_choices(game: CashState, player: int) -> list[Choice]:
    return [
        _removal(seat.owner)
        for seat in game.table.seats
        if seat.owner != player and not (seat.left or seat.leaving)
    ]


def play_host_move(change: Change, action: Action) -> bool:
    """False unless `action` is one of `host_choices`."""
    game, seats = change.game, change.table.seats
    match action.name:
        case controls.PAUSE.name:
            change.game = replace(game, paused=True)
        case controls.RESUME.name:
            change.resume()
        case LOCK.name | UNLOCK.name:
            change.game = replace(game, locked=action.name == LOCK.name)
        case BLINDS.name:
            most = game.buyin // _LEAST_BIG_BLINDS_ON_CHANGE
            blinds = read_blinds(action.text, change.context.language, most)
            change.game = replace(game, named_blinds=blinds)
        case END.name if not game.table.running:
            change.close()
        case END.name | GO_ON.name:
            change.game = replace(game, ending=action.name == END.name)
        case ADD_COMPUTER.name:
            change.sit(next(name for name in COMPUTERS if not seats.find(name)), game.buyin)
        case controls.FULL_HINTS.name | controls.ODDS_ONLY.name:
            change.game = replace(game, hints_give_moves=action.name == controls.FULL_HINTS.name)
        case INVITE.name:
            change.game = replace(game, unlisted=False)
        case name if name.startswith(controls.REMOVE_PREFIX):
            remove(change, next(s.owner for s in seats if _removal(s.owner).name == name))
        case _:
            return False
    return True


def _removal(owner: Owner) -> Choice:
    confirm = None
    if isinstance(owner, int):
        confirm = msg("Remove {name}? They are paid, and cannot come back.", name=name_of(owner))
    return replace(control(f"{controls.REMOVE_PREFIX}{owner}", name_of(owner)), confirm=confirm)


def remove(change: Change, owner: Owner) -> None:
    deal = change.table.running
    if isinstance(owner, int):
        change.put_account(replace(change.game.night.of(owner), removed=True))
    if not deal or owner not in deal.owners:
        change.unseat([owner])
    elif isinstance(owner, int) and deal.owners.index(owner) not in deal.contenders:
        change.leave(owner)
    else:  # a host must not win a pot by removing a rival
        change.put_seat(replace(change.table.seats.seat(owner), leaving=True))
