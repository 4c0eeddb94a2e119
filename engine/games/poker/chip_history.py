"""One player's chips through a night, in a bounded number of points, since each move saves it."""

from typing import Self

from msgspec import Struct

MOST_POINTS = 40


class ChipHistory(Struct, frozen=True, array_like=True):
    hands: tuple[int, ...] = ()
    chips: tuple[int, ...] = ()  # after each of those

    @property
    def points(self) -> tuple[tuple[int, int], ...]:
        return tuple(zip(self.hands, self.chips, strict=True))

    def after_hand(self, hand: int, before: int, after: int, most: int = MOST_POINTS) -> Self:
        """Beyond `most`, the points that bend the line least are dropped, so big pots stay."""
        points = list(self.points)
        if points[-1:] != [(hand - 1, before)]:
            points.append((hand - 1, before))
        points.append((hand, after))
        while len(points) > most:
            bends = list(map(_bend, points, points[1:], points[2:]))
            del points[1 + bends.index(min(bends))]
        return type(self)(*zip(*points, strict=True))


def _bend(left: tuple[int, int], point: tuple[int, int], right: tuple[int, int]) -> float:
    """How far `point` is above or below the straight line between its neighbours."""
    share = (point[0] - left[0]) / max(1, right[0] - left[0])
    return abs(left[1] + share * (right[1] - left[1]) - point[1])
