"""Draw the 52 card faces and the back into cogs/render/faces: `python scripts/draw_cards.py`.

Discord shows an emoji in a 22-pixel square, so a face fills the square and holds only a rank and
a suit. Ranks are pen strokes, not type, so that no font can change the result.
"""

import math
from pathlib import Path

from PIL import Image, ImageDraw

from engine.cards.card import PACK, Card

Point = tuple[float, float]
Line = list[Point]

FACES = Path(__file__).parents[1] / "cogs" / "render" / "faces"
SIZE = 128
ZOOM = 6  # Pillow does not smooth edges, so a card is drawn large and then reduced
PAPER, EDGE, BACK = "#fffefa", "#7d8491", "#4a3fb0"
INKS = {"S": "#15171c", "H": "#d9142b", "D": "#0b5fe0", "C": "#0a8038"}


def arc(x: float, y: float, across: float, down: float, start: int = 0, end: int = 360) -> Line:
    """Part of an ellipse. Angles are in degrees, clockwise from three o'clock."""
    angles = (math.radians(start + (end - start) * step / 48) for step in range(49))
    return [(x + across * math.cos(angle), y + down * math.sin(angle)) for angle in angles]


def curve(start: Point, pull: Point, push: Point, end: Point) -> Line:
    """A cubic Bézier curve."""

    def at(t: float, axis: int) -> float:
        early = (1 - t) ** 3 * start[axis] + 3 * (1 - t) ** 2 * t * pull[axis]
        return early + 3 * (1 - t) * t**2 * push[axis] + t**3 * end[axis]

    return [(at(step / 32, 0), at(step / 32, 1)) for step in range(33)]


def mirrored(half: Line) -> Line:
    return half + [(-x, y) for x, y in reversed(half)]


def moved(line: Line, left: float, top: float, scale: float) -> Line:
    return [(left + x * scale, top + y * scale) for x, y in line]


# The pen's path for each rank, in a box about 60 wide and 100 high.
SIX = [arc(30, 68, 30, 32), curve((0, 68), (0, 22), (16, 0), (46, 0))]
RANKS: dict[str, list[Line]] = {
    "2": [[*arc(30, 27, 28, 27, 190, 395), (2, 100), (57, 100)]],
    "3": [[*arc(29, 24, 27, 24, 205, 450), (24, 48)], arc(29, 74, 30, 26, -90, 155)],
    "4": [[(48, 100), (48, 0), (42, 0), (-2, 72), (62, 72)]],
    "5": [[(54, 0), (9, 0), (5, 47), *arc(28, 69, 31, 31, -130, 148)]],
    "6": SIX,
    "7": [[(0, 0), (60, 0), (20, 100)]],
    "8": [arc(30, 23, 26, 23), arc(30, 73, 30, 27)],
    "9": [moved(line, 60, 100, -1) for line in SIX],
    "T": [
        [(-3, 9), (10, 0), (10, 84)],
        [*arc(67, 25, 23, 25, 180, 360), *arc(67, 59, 23, 25, 0, 180), (44, 25)],
    ],
    "J": [[(26, 0), (52, 0), *arc(26, 73, 26, 27, 0, 170)]],
    "Q": [arc(34, 45, 36, 45), [(34, 66), (54, 110)]],
    "K": [[(2, 0), (2, 100)], [(58, 0), (2, 62)], [(24, 42), (60, 100)]],
    "A": [[(-2, 100), (27, 0), (33, 0), (62, 100)], [(8, 73), (52, 73)]],
}

# The filled shapes of each suit, from about -50 to 50 each way.
STEM = mirrored(curve((3, 5), (3, 30), (8, 42), (20, 50)))
SUITS: dict[str, list[Line]] = {
    "S": [
        mirrored(
            curve((0, -52), (14, -28), (47, -14), (47, 11))
            + curve((47, 11), (47, 36), (12, 42), (0, 14))
        ),
        STEM,
    ],
    "H": [
        mirrored(
            curve((0, -24), (10, -56), (50, -50), (50, -17))
            + curve((50, -17), (50, 10), (16, 26), (0, 50))
        )
    ],
    "D": [
        mirrored(
            curve((0, -54), (12, -34), (28, -15), (45, 0))
            + curve((45, 0), (28, 15), (12, 34), (0, 54))
        )
    ],
    "C": [
        *(arc(x, y, 23, 23) for x, y in ((0, -28), (-28, 12), (28, 12))),
        arc(0, 2, 13, 15),
        STEM,
    ],
}


def draw_face(card: Card) -> Image.Image:
    image, pen = _blank()
    ink = INKS[card[1]]
    for line in RANKS[card[0]]:
        _stroke(pen, moved(line, 21, 20, 0.58), 14, ink)
    for shape in SUITS[card[1]]:
        _fill(pen, moved(shape, 92, 95, 0.48), ink)
    return image.reduce(ZOOM)


def draw_back() -> Image.Image:
    image, pen = _blank()
    _panel(pen, 9, BACK)
    for x, y, scale in ((64, 64, 0.56), *((x, y, 0.2) for x in (34, 94) for y in (32, 96))):
        _fill(pen, moved(SUITS["D"][0], x, y, scale), PAPER)
    return image.reduce(ZOOM)


def draw_all() -> dict[str, Image.Image]:
    """Each picture, under the name of its emoji."""
    return {**{f"card_{card}": draw_face(card) for card in PACK}, "card_back": draw_back()}


def _blank() -> tuple[Image.Image, ImageDraw.ImageDraw]:
    image = Image.new("RGBA", (SIZE * ZOOM, SIZE * ZOOM))
    pen = ImageDraw.Draw(image)
    _panel(pen, 0, EDGE)  # without an edge, a card vanishes into the light theme
    _panel(pen, 3, PAPER)
    return image, pen


def _panel(pen: ImageDraw.ImageDraw, inset: int, colour: str) -> None:
    corners = moved([(3 + inset, inset), (SIZE - 3 - inset, SIZE - inset)], 0, 0, ZOOM)
    pen.rounded_rectangle(corners, (18 - inset) * ZOOM, fill=colour)


def _fill(pen: ImageDraw.ImageDraw, shape: Line, colour: str) -> None:
    pen.polygon(moved(shape, 0, 0, ZOOM), fill=colour)


def _stroke(pen: ImageDraw.ImageDraw, line: Line, width: int, colour: str) -> None:
    points = moved(line, 0, 0, ZOOM)
    pen.line(points, fill=colour, width=width * ZOOM)
    for point in points:
        pen.circle(point, width * ZOOM / 2 - 0.5, fill=colour)


if __name__ == "__main__":
    FACES.mkdir(exist_ok=True)
    for name, picture in draw_all().items():
        # A palette makes the file smaller, with no difference that shows.
        picture.quantize(128).save(FACES / f"{name}.png", optimize=True)
