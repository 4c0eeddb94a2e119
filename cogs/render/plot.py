"""A Chart as a PNG. It holds no words, so it needs no font for anyone's name."""

import io
from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, MaxNLocator

from engine.games.screen import Chart, Line
from engine.text.languages import Language

# The picture has its own background, so that it is the same in both of Discord's themes.
BACKGROUND, INK, GREY, _GRID = "#1e1f22", "#dbdee1", "#6d7079", "#35373c"
_INCHES, _DPI = (3, 2.4), 300  # a phone shows it about as large, so sizes in points hold there
_FONT_SIZE = 9.5
_SOLID_LINES = 4  # the rest are dashed, since eight colours are too many to tell apart
_BADGE = 11.5  # in points
_BADGE_WIDTH, _BADGE_HEIGHT = 0.08, 0.085  # as shares of the axes
_NUDGE = 0.005
_Place = tuple[float, float]

# One for all charts, since each would keep its megabytes of pixels until a full collection.
_figure = Figure(figsize=_INCHES, dpi=_DPI, facecolor=BACKGROUND, layout="constrained")
_canvas = FigureCanvasAgg(_figure)


def plot(chart: Chart, colours: Sequence[str], language: Language) -> bytes:
    _figure.clear()
    axes = _figure.add_subplot(facecolor=BACKGROUND)
    named = [line for line in chart.lines if line.label]
    for line in chart.lines:
        if not line.label:
            colour, width = (GREY, 0.6) if named else (colours[0], 1.3)
            axes.plot(*zip(*line.points, strict=True), color=colour, lw=width)
    for at, line in reversed(list(enumerate(named))):
        dashes = () if at < _SOLID_LINES else (2.5, 1)
        axes.plot(*zip(*line.points, strict=True), color=colours[at], lw=1.4, dashes=dashes)
    _draw_axes(axes, language)
    if chart.dates:
        _mark_dates(axes, chart.dates)
    _number_lines(axes, named, colours)
    png = io.BytesIO()
    _canvas.print_png(png)  # type: ignore[no-untyped-call]
    return png.getvalue()


def _draw_axes(axes: Axes, language: Language) -> None:
    axes.axhline(0, color=INK, lw=0.6, zorder=1.8)
    axes.update_datalim([(axes.dataLim.x0, 0), (axes.dataLim.x0, 1)])
    axes.margins(x=0.03, y=0.07)
    axes.grid(axis="y", color=_GRID, lw=0.6)
    axes.spines[:].set_visible(False)
    axes.tick_params(colors=INK, labelsize=_FONT_SIZE, length=0)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator(5, integer=True, steps=[1, 2, 5, 10]))
        axis.set_major_formatter(FuncFormatter(lambda value, _: language.render(round(value))))


def _mark_dates(axes: Axes, dates: tuple[str, str]) -> None:
    axes.set_xticks(axes.dataLim.intervalx, dates)
    for label, side in zip(axes.get_xticklabels(), ("left", "right"), strict=True):
        label.set(horizontalalignment=side)


def _number_lines(axes: Axes, lines: Sequence[Line], colours: Sequence[str]) -> None:
    """Each ends in its number from the key, so that nothing depends on colour."""
    (left, right), (low, high) = axes.get_xlim(), axes.get_ylim()
    right += (right - left) * _BADGE_WIDTH * bool(lines)
    axes.set(xlim=(left, right), ylim=(low, high))
    ends = [
        ((x - left) / (right - left), (y - low) / (high - low))
        for x, y in (line.points[-1] for line in lines)
    ]
    over: dict[str, Any] = {"transform": axes.transAxes, "clip_on": False}
    for at, (end, (x, y)) in enumerate(zip(ends, spread(ends), strict=True)):
        x += _BADGE_WIDTH * 0.75  # clear of the last hand
        axes.plot([end[0], x], [end[1], y], ":", color=colours[at], lw=0.8, **over)
        axes.plot(
            x, y, "s", color=colours[at], ms=_BADGE, mec=BACKGROUND, mew=0.6, zorder=3, **over
        )
        font: dict[str, Any] = {"size": _FONT_SIZE, "weight": "bold", "color": "black", "zorder": 4}
        axes.text(x, y, str(at + 1), ha="center", va="center_baseline", **font, **over)


def spread(ends: Sequence[_Place]) -> list[_Place]:
    """Moved up or down until no badge covers another. Those in one column keep their order."""
    places = list(ends)
    upwards = sorted(range(len(ends)), key=lambda at: (ends[at][1], -at))
    for order, step in ((upwards, _NUDGE), (upwards[::-1], -_NUDGE)):
        for done, at in enumerate(order):
            x, y = places[at][0], min(places[at][1], 1)
            while any(_covers((x, y), places[other]) for other in order[:done]):
                y += step
            places[at] = x, y
    return places


def _covers(one: _Place, other: _Place) -> bool:
    return abs(one[0] - other[0]) < _BADGE_WIDTH and abs(one[1] - other[1]) < _BADGE_HEIGHT
