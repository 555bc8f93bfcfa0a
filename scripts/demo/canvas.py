"""A small painting vocabulary over cairo. Colours are "rrggbb" or "rrggbbaa"."""

from __future__ import annotations

import math
import re
from collections.abc import Iterator
from contextlib import contextmanager

import cairo
import cv2
import numpy as np
from numpy.typing import NDArray

WIDTH, HEIGHT = 1280, 720

Point = tuple[float, float]
Paint = str | cairo.Pattern
Pixels = NDArray[np.uint8]


def ease(t: float, start: float, end: float) -> float:
    """Rise smoothly from 0 at `start` to 1 at `end`."""
    u = min(1.0, max(0.0, (t - start) / (end - start)))
    return u * u * (3 - 2 * u)


def rgba(colour: str) -> tuple[float, float, float, float]:
    r, g, b, a = (byte / 255 for byte in bytes.fromhex(colour.ljust(8, "f")))
    return r, g, b, a


def fade(colour: str, alpha: float) -> str:
    return f"{colour[:6]}{round(255 * min(1.0, max(0.0, alpha))):02x}"


def _spread(gradient: cairo.Gradient, colours: str) -> cairo.Pattern:
    stops = colours.split()
    for i, stop in enumerate(stops):
        gradient.add_color_stop_rgba(i / (len(stops) - 1), *rgba(stop))
    return gradient


def linear(start: Point, end: Point, colours: str) -> cairo.Pattern:
    """A gradient through evenly spaced colours, separated by spaces."""
    return _spread(cairo.LinearGradient(*start, *end), colours)


def vertical(top: float, bottom: float, colours: str) -> cairo.Pattern:
    return linear((0, top), (0, bottom), colours)


def radial(x: float, y: float, radius: float, colours: str) -> cairo.Pattern:
    return _spread(cairo.RadialGradient(x, y, 0, x, y, radius), colours)


def polygon(points: list[Point]) -> str:
    return "M" + "L".join(f"{x:.2f} {y:.2f}" for x, y in points) + "Z"


def box(x: float, y: float, width: float, height: float) -> str:
    return polygon([(x, y), (x + width, y), (x + width, y + height), (x, y + height)])


def oval(x: float, y: float, rx: float, ry: float | None = None) -> str:
    return f"O{x:.2f} {y:.2f} {rx:.2f} {rx if ry is None else ry:.2f}"


class Canvas:
    """A picture. Paths are SVG's absolute M, L, Q, C and Z, plus "O x y rx ry" for an oval."""

    def __init__(self, width: int = WIDTH, height: int = HEIGHT) -> None:
        self.surface = cairo.ImageSurface(cairo.FORMAT_ARGB32, width, height)
        self._pen = cairo.Context(self.surface)
        self._pen.set_line_cap(cairo.LINE_CAP_ROUND)
        self._pen.set_line_join(cairo.LINE_JOIN_ROUND)

    def pixels(self) -> Pixels:
        """Premultiplied BGRA, sharing the canvas's memory."""
        self.surface.flush()
        shape = (self.surface.get_height(), self.surface.get_width(), 4)
        return np.ndarray(shape, np.uint8, self.surface.get_data())

    def blurred(self, sigma: float) -> Canvas:
        pixels = self.pixels()
        pixels[:] = cv2.GaussianBlur(pixels, (0, 0), sigma)
        self.surface.mark_dirty()
        return self

    def wash(self, paint: Paint) -> None:
        self._dip(paint)
        self._pen.paint()

    def fill(self, path: str, paint: Paint) -> None:
        self._trace(path)
        self._dip(paint)
        self._pen.fill()

    def stroke(self, path: str, paint: Paint, width: float) -> None:
        self._trace(path)
        self._dip(paint)
        self._pen.set_line_width(width)
        self._pen.stroke()

    def place(self, layer: Canvas, x: float = 0, y: float = 0, stretch: float = 1) -> None:
        with self.at(0, 0):
            self._pen.scale(stretch, 1)
            self._pen.set_source_surface(layer.surface, x, y)
            self._pen.paint()

    def glow(
        self, x: float, y: float, radius: float, colour: str, strength: float, squash: float = 1
    ) -> None:
        """A soft spot of colour, `squash` times as high as it is wide."""
        falloff = " ".join(fade(colour, strength * (1 - i / 10) ** 2.4) for i in range(11))
        with self.at(x, y):
            self._pen.scale(1, squash)
            self.fill(oval(0, 0, radius), radial(0, 0, radius, falloff))

    @contextmanager
    def at(
        self, x: float, y: float, scale: float = 1, turn: float = 0, flip: bool = False
    ) -> Iterator[None]:
        """Move the origin; `turn` is in degrees, clockwise before any flip."""
        self._pen.save()
        self._pen.translate(x, y)
        self._pen.scale(-scale if flip else scale, scale)
        self._pen.rotate(math.radians(turn))
        yield
        self._pen.restore()

    @contextmanager
    def inside(self, path: str) -> Iterator[None]:
        self._pen.save()
        self._trace(path)
        self._pen.clip()
        yield
        self._pen.restore()

    @contextmanager
    def lit(self, shade: Paint, rim: Paint | None = None, toward: Point = (0, 0)) -> Iterator[None]:
        """Lay `shade` over what the block paints, and `rim` on its edges that face `toward`."""
        pen = self._pen
        pen.push_group()
        yield
        pen.set_operator(cairo.OPERATOR_ATOP)
        self.wash(shade)
        subject = pen.pop_group()
        self.wash(subject)
        if rim is not None:
            pen.push_group()
            self._dip(rim)
            pen.mask(subject)
            pen.set_operator(cairo.OPERATOR_DEST_OUT)
            pen.translate(-toward[0], -toward[1])
            self.wash(subject)
            self.wash(pen.pop_group())

    def _dip(self, paint: Paint) -> None:
        if isinstance(paint, str):
            self._pen.set_source_rgba(*rgba(paint))
        else:
            self._pen.set_source(paint)

    def _trace(self, path: str) -> None:
        pen = self._pen
        for verb, numbers in re.findall(r"([MLQCZO])([^MLQCZO]*)", path):
            n = [float(number) for number in numbers.split()]
            match verb:
                case "M":
                    pen.move_to(*n)
                case "L":
                    pen.line_to(*n)
                case "C":
                    pen.curve_to(*n)
                case "Q":
                    x, y = pen.get_current_point()
                    first = (x + 2 * n[0]) / 3, (y + 2 * n[1]) / 3
                    second = (n[2] + 2 * n[0]) / 3, (n[3] + 2 * n[1]) / 3
                    pen.curve_to(*first, *second, n[2], n[3])
                case "Z":
                    pen.close_path()
                case "O":
                    with self.at(n[0], n[1]):
                        pen.scale(max(n[2], 0.01), max(n[3], 0.01))
                        pen.new_sub_path()
                        pen.arc(0, 0, 1, 0, math.tau)
