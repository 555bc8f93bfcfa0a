"""The cut: which shot runs for how long, and what the narrator says over it."""

from collections.abc import Callable
from dataclasses import dataclass

import exteriors
import interiors
import portrait
from canvas import Canvas

FPS = 24


@dataclass(frozen=True)
class Line:
    """One cue of the transcript, `at` seconds after its shot's cut."""

    at: float
    text: str
    respelled: str | None = None  # for the voice, where it would misread `text`


@dataclass(frozen=True)
class Shot:
    paint: Callable[[float], Canvas]
    frames: int
    lines: list[Line]


SHOTS = [
    Shot(
        exteriors.island,
        120,
        [Line(0.4, "Every film teaches you how to watch it."), Line(3.3, "First, a place.")],
    ),
    Shot(
        exteriors.tower,
        108,
        [Line(0.3, "Comma and full stop step through it,"), Line(2.8, "frame by frame.")],
    ),
    Shot(portrait.keeper, 108, [Line(0.2, "One window, and half a face.")]),
    Shot(
        exteriors.jetty,
        132,
        [
            Line(0.4, "Two shapes against the sun."),
            Line(2.7, "Mark the moment with I and O.", "Mark the moment with eye, and oh."),
        ],
    ),
    Shot(
        interiors.candle,
        108,
        [Line(0.7, "Why show us this?"), Line(2.2, "Press N, and write the question.")],
    ),
    Shot(
        interiors.table,
        144,
        [
            Line(0.3, "The camera leans in."),
            Line(2.1, "If your options don't belong together,"),
            Line(4.5, "Refine mends them."),
        ],
    ),
    Shot(
        exteriors.night,
        120,
        [Line(0.5, "The rest is moonlight."), Line(2.6, "Now it's your turn.")],
    ),
]
SECONDS = sum(shot.frames for shot in SHOTS) / FPS


def cut_to(paint: Callable[[float], Canvas]) -> float:
    """The second at which a shot begins."""
    position = [shot.paint for shot in SHOTS].index(paint)
    return sum(shot.frames for shot in SHOTS[:position]) / FPS
