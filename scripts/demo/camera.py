"""What the camera does to a painting: it turns, it travels, and its lens blooms."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import cv2
import numpy as np
from canvas import HEIGHT, WIDTH, Canvas, Point, radial


def turned(plate: Canvas, ahead: Point, focal: float, pan: float = 0, tilt: float = 0) -> Canvas:
    """Look at `plate` turned right by `pan` and up by `tilt` degrees from the point `ahead`.

    This is a true rotation: there is no parallax, and verticals converge as the camera looks up.
    """
    yaw, _ = cv2.Rodrigues(np.array([0, math.radians(pan), 0]))
    pitch, _ = cv2.Rodrigues(np.array([math.radians(tilt), 0, 0]))
    lens = np.array([[focal, 0, WIDTH / 2], [0, focal, HEIGHT / 2], [0, 0, 1]])
    projector = np.array([[focal, 0, ahead[0]], [0, focal, ahead[1]], [0, 0, 1]])
    frame = Canvas()
    frame.pixels()[:] = cv2.warpPerspective(
        plate.pixels(),
        projector @ yaw @ pitch @ np.linalg.inv(lens),
        (WIDTH, HEIGHT),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    frame.surface.mark_dirty()
    return frame


@contextmanager
def plane(c: Canvas, distance: float, travelled: float) -> Iterator[None]:
    """Paint what stood `distance` away before the camera `travelled` toward it."""
    with c.at(WIDTH / 2, HEIGHT / 2, distance / (distance - travelled)):
        with c.at(-WIDTH / 2, -HEIGHT / 2):
            yield


@cache
def _vignette() -> Canvas:
    c = Canvas()
    c.wash(radial(WIDTH / 2, HEIGHT / 2, 760, "0a081800 0a081800 0a103002 0a10300e 0a10302c"))
    return c


def develop(frame: Canvas) -> bytes:
    """The finished frame as BGRA, with a vignette and bloom around its highlights."""
    frame.place(_vignette())
    pixels = frame.pixels()
    small = cv2.resize(pixels, (WIDTH // 8, HEIGHT // 8), interpolation=cv2.INTER_AREA)
    highlights = np.maximum(small.astype(np.float32) - 185, 0)
    halo = cv2.GaussianBlur(highlights, (0, 0), 1.5) + cv2.GaussianBlur(highlights, (0, 0), 6)
    bloom = cv2.resize(halo * (0.35 / 255), (WIDTH, HEIGHT))
    return bytes((pixels + (255 - pixels) * bloom + 0.5).astype(np.uint8))
