"""Who was dealt into a PokerStars hand, and what each of them posted."""

from collections.abc import Mapping

from engine.games.poker.histories.pokerstars_lines import Transcript, at
from engine.games.poker.histories.units import Unit
from engine.text.errors import CommandError

POSTS = ("ante", "small", "big", "both")


def dealt_in(transcript: Transcript) -> list[str]:
    """Their names, from the button's left."""
    seats, button, events = transcript.seats, transcript.button, transcript.events
    if button is None:
        raise CommandError("No line says which seat is the button.")
    playing = {event.name for event in transcript.summary or ()}
    playing |= {event.name for event in events if event.verb != "away"}
    if transcript.summary is None:  # some have yet to act
        away = {event.name for event in events if event.verb == "away"}
        away |= {name for name, seat in seats.items() if "sitting out" in seat.note}
        playing |= {
            name
            for name, seat in seats.items()
            if "out of hand" not in seat.note and (transcript.is_tournament or name not in away)
        }
    names = sorted(
        playing & seats.keys(), key=lambda name: (seats[name].number <= button, seats[name].number)
    )
    if len(names) < 2:
        raise CommandError("Fewer than two players are dealt in.")
    if len(names) == 2 and seats[names[1]].number != button:  # the button's seat sits out
        big = next((event.name for event in events if event.verb == "big"), None)
        names.sort(key=lambda name: name != big)
    return names


def forced_bets(
    transcript: Transcript, seats: Mapping[str, int], stacks: list[int], unit: Unit
) -> tuple[list[int], list[int], bool]:
    """Each seat's ante and blind, and whether a short ante wins only as much of the others'."""
    antes, dead, blinds = ([0] * len(seats) for _ in range(3))
    big_blind, small, big = unit.chips(transcript.big_blind), None, None
    for event in (event for event in transcript.events if event.verb in POSTS):
        seat, chips = seats[event.name], unit.chips(event.amount)
        left = stacks[seat] - antes[seat] - dead[seat] - abs(blinds[seat])
        with at(event.line):
            if chips > left or (event.all_in and chips < left):
                raise CommandError(f"That player has {unit.text(max(0, left))}.")
            if event.verb != "ante" and blinds[seat]:
                raise CommandError("That player has posted a blind already.")
        if event.verb == "ante":
            antes[seat] += chips
        elif event.verb == "small" and small is None and big is None:
            small, blinds[seat] = seat, chips
        elif event.verb == "small":  # one that was missed
            dead[seat] += chips
        elif event.verb == "both":
            blinds[seat] = -min(chips, big_blind)
            dead[seat] += chips + blinds[seat]
        elif big is None:
            big = seat
            blinds[seat] = big_blind = max(chips, big_blind) if chips == left else chips
        else:  # a straddle, or a newcomer's post
            blinds[seat] = chips if chips > big_blind else -chips
    if big is None:
        big = (small + 1) % len(seats) if small is not None else int(len(seats) > 2)
        if stacks[big] > antes[big]:
            raise CommandError("Nobody posts the big blind.")
        blinds[big] = big_blind  # the ante took all that they had
    if big_blind <= 0:
        raise CommandError("The big blind must be more than 0.")
    matched = len(set(antes)) > 1 and all(antes) and not any(dead)
    return [ante + missed for ante, missed in zip(antes, dead, strict=True)], blinds, matched
