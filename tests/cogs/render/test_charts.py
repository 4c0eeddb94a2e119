import io
import os
import subprocess
import sys
from itertools import combinations
from random import Random

import numpy as np
import pytest
from PIL import Image, ImageColor

from cogs.render.charts import COLOURS, draw_png, winnings_chart
from cogs.render.plot import BACKGROUND, spread
from engine.games.screen import MOST_LABELS, Chart, Line
from engine.text.languages import ENGLISH
from engine.text.messages import Verbatim
from tests.support.reference import ROOT

ALT = Verbatim("")
# On linear RGB, at full severity (Machado, Oliveira and Fernandes, 2009).
VISION = {
    "usual": np.eye(3),
    "protan": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deutan": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritan": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}
TO_XYZ = np.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])


def xyz(colour, vision):
    rgb = np.array(ImageColor.getrgb(colour)) / 255
    linear = np.where(rgb > 0.04045, ((rgb + 0.055) / 1.055) ** 2.4, rgb / 12.92)
    return TO_XYZ @ np.clip(VISION[vision] @ linear, 0, 1) / TO_XYZ.sum(axis=1)


def lab(colour, vision):
    x, y, z = np.cbrt(xyz(colour, vision))
    return np.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("vision", VISION)
def test_the_lines_stand_out_and_those_of_one_style_differ_to_every_eye(vision):
    colours = list(COLOURS.values())
    assert len(colours) == MOST_LABELS
    for colour in colours:
        assert (xyz(colour, vision)[1] + 0.05) / (xyz(BACKGROUND, vision)[1] + 0.05) >= 3, colour
    for one, other in (*combinations(colours[:4], 2), *combinations(colours[4:], 2)):
        assert np.linalg.norm(lab(one, vision) - lab(other, vision)) >= 20, (one, other)


def test_no_number_covers_another():
    luck = Random(0)
    for _ in range(200):
        ends = [(luck.choice((0.5, 0.95, 1)), luck.choice((0.06, 0.1, 0.94))) for _ in range(8)]
        for (x, y), (other_x, other_y) in combinations(spread(ends), 2):
            assert abs(x - other_x) >= 0.08 or abs(y - other_y) >= 0.08
            assert 0 <= y <= 1


def test_crowded_numbers_keep_the_order_of_their_lines():
    heights = [y for _, y in spread([(1, 0.94), (1, 0.2), (1, 0.09), (1, 0.08), (1, 0.06)])]
    assert heights == sorted(heights, reverse=True)


def test_dates_are_the_servers_and_one_point_makes_no_chart():
    points = [(1_790_033_400, 0), (1_790_037_000, 5)]  # either side of midnight in UTC
    assert winnings_chart(points, "UTC", ALT).dates == ("2026-09-21", "2026-09-22")
    assert winnings_chart(points, "Asia/Tokyo", ALT).dates[0] == "2026-09-22\n08:30"
    assert winnings_chart(points[:1], "UTC", ALT) is None


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("chips", [0, 300, -(2**53)])
async def test_every_colour_of_the_key_is_in_an_opaque_picture(chips):
    lines = tuple(Line(((0, 0), (1, chips * at)), Verbatim("A")) for at in range(MOST_LABELS))
    picture = Image.open(io.BytesIO(await draw_png(Chart(lines, ALT), ENGLISH)))
    found = {colour for _, colour in picture.getcolors(1 << 20)}
    assert {ImageColor.getcolor(colour, "RGBA") for colour in COLOURS.values()} <= found
    assert {alpha for *_, alpha in found} == {255}


def test_matplotlib_waits_for_the_first_chart_and_needs_no_home(tmp_path):
    program = """if True:
        import asyncio, sys, cogs.registry
        from cogs.render.charts import draw_png, winnings_chart
        from engine.text.languages import ENGLISH
        assert "matplotlib" not in sys.modules
        chart = winnings_chart([(0, 0), (60, 5)], "UTC", "")
        sys.stdout.buffer.write(asyncio.run(draw_png(chart, ENGLISH)))"""
    (home := tmp_path / "home").touch()  # nothing can be made in a file, even by root
    env = {k: v for k, v in os.environ.items() if not k.startswith(("XDG_", "MPL"))}
    command = [sys.executable, "-c", program]
    png = subprocess.check_output(command, cwd=ROOT, env=env | {"HOME": str(home)})
    assert png.startswith(b"\x89PNG")
