"""The island and its weather: pieces that several shots share."""

import math
from itertools import pairwise
from random import Random

from canvas import Canvas, Paint, Point, box, fade, linear, oval, polygon, vertical


def cumulus(c: Canvas, x: float, base: float, width: float, height: float, tones: str) -> None:
    """A heap of cloud in tiers, each running through `tones` from its top down."""
    dice = Random(int(x))
    with c.inside(box(x - width * 2, base - height * 2, width * 4, height * 2)):
        for tier in range(7):
            peak = height * (1 - tier * 0.135)
            centre = x + (dice.uniform(-0.5, 0.5) * width if tier else 0)
            reach = width * (0.55 + tier * 0.03)
            puffs = ""
            for _ in range(46):
                u = dice.uniform(-1, 1)
                top = peak * math.exp(-3.4 * u * u)
                r = dice.uniform(0.07, 0.2) * top + 6
                px, py = centre + u * reach, base - top + r
                puffs += oval(px, py, r * 1.15, r) + oval(px, base, r * 2.2, top - r)
                for angle in (dice.uniform(0, math.pi) for _ in range(3)):
                    puffs += oval(px + r * math.cos(angle), py - r * 0.8 * math.sin(angle), r / 3)
            sunward = centre - peak * 0.25, base - peak
            c.fill(puffs, linear(sunward, (centre + peak * 0.15, base - peak * 0.2), tones))


def sliver(x: float, y: float, half: float, thick: float) -> str:
    """A pointed lens: a streak of cloud or a ripple."""
    return (
        f"M{x - half:.2f} {y:.2f}Q{x:.2f} {y - thick * 2:.2f} {x + half:.2f} {y:.2f}"
        f"Q{x:.2f} {y + thick:.2f} {x - half:.2f} {y:.2f}Z"
    )


def streaks(c: Canvas, banks: list[tuple[float, float, float]], body: str, edge: str) -> None:
    """Long banks of cloud, each (x, y, half its width), with a lit lower edge."""
    dice = Random(4)
    for x, y, half in banks:
        parts = [
            (x + dice.gauss(0, half * 0.4), y + dice.gauss(0, half * 0.035), dice.uniform(0.3, 0.8))
            for _ in range(9)
        ]
        for drop, colour in ((3, edge), (0, body)):
            bank = (sliver(px, py + drop, half * k, half * k * 0.045) for px, py, k in parts)
            c.fill("".join(bank), colour)


def ripples(
    c: Canvas, t: float, rows: Point, x: float, spread: float, colour: str, count: int
) -> None:
    """Glints scattered about `x`, growing from the horizon to the nearer of `rows`."""
    dice = Random(count)
    for _ in range(count):
        near = dice.random() ** 1.9
        swell = math.sin(t * dice.uniform(0.9, 1.7) + dice.uniform(0, math.tau))
        size = (0.16 + near) * dice.uniform(0.4, 1) * (0.65 + 0.35 * swell)
        px = x + dice.gauss(0, spread * (0.55 + near * 0.8)) + t * 5 * near
        c.fill(sliver(px, rows[0] + 2 + near * (rows[1] - rows[0]), 70 * size, 3 * size), colour)


def crag(corners: list[Point], roughness: float = 5) -> str:
    """A polygon whose edges are broken up like rock."""
    dice = Random(len(corners))
    points = []
    for (x0, y0), (x1, y1) in pairwise(corners):
        steps = max(1, int(math.hypot(x1 - x0, y1 - y0) / 16))
        for i in range(steps):
            dx, dy = dice.uniform(-roughness, roughness), dice.uniform(-roughness, roughness) / 2
            points.append((x0 + (x1 - x0) * i / steps + dx, y0 + (y1 - y0) * i / steps + dy))
    return polygon([*points, corners[-1]])


def gulls(c: Canvas, t: float, flock: list[tuple[float, float, float]], colour: Paint) -> None:
    """Birds, each (x, y, size), flying to the right."""
    for i, (x, y, size) in enumerate(flock):
        lift = 5 * math.sin(t * 5.5 + i * 2.1)
        with c.at(x + t * 20 * size, y - t * 4 + lift * 0.2, size, -8):
            wing = f"M-1 2Q6 {-2 - lift / 2:.2f} 19 {-2 - lift:.2f}Q6 {-8 - lift / 2:.2f} -1 0Z"
            for flip in (False, True):
                with c.at(0, 0, flip=flip):
                    c.fill(wing, colour)


def boat(c: Canvas, under_sail: bool) -> None:
    """The visitor's boat, 120 long, with the origin on its waterline."""
    c.stroke("M8 -8L8 -138M8 -24L-52 -28", "3a2a2c", 2.2)
    if under_sail:
        c.fill("M5 -134Q-34 -90 -50 -30L5 -26Z", "e2503c")
        c.fill("M11 -122Q52 -70 60 -22L14 -24Q22 -70 11 -122Z", "fff3dc")
    else:
        c.stroke("M8 -132L63 -20M8 -132L-54 -16M8 -110L-8 -14M8 -110L22 -14", "3a2a2c", 0.5)
        c.fill("M8 -24L-50 -28Q-20 -38 7 -35ZM8 -138L-10 -134L8 -130Z", "e2503c")
        c.fill("M-36 -12L-34 -21L-4 -21L0 -12Z", "fff3dc")
    c.fill("M-58 -16Q0 -9 66 -21Q58 -4 46 2L-50 2Z", "22324a")


def lighthouse(c: Canvas, bow: float = 0) -> None:
    """The tower, 300 high, lit from the left. Seen from below, its rings arch by `bow`."""

    def drum(low: float, high: float, r_low: float, r_high: float) -> str:
        return (
            f"M{-r_low} {-low}Q0 {-low * (1 + bow * r_low / 30)} {r_low} {-low}L{r_high} {-high}"
            f"Q0 {-high * (1 + bow * r_high / 30)} {-r_high} {-high}Z"
        )

    def around(radius: float, tones: str) -> Paint:
        return linear((-radius, 0), (radius, 0), tones)

    white = around(36, "ffe9c4 fffaea fff1d8 c3c2d2 8792b8 98a8cb")
    red = around(36, "e8583c f46a48 dc4a3a 9c3545 6c2c4a 7a3a58")
    iron = around(34, "4a5470 2c3350 1c2340")
    c.fill(drum(226, 272, 18, 18), around(18, "d8f0ee f6fff4 8fc0d0 5c88b0"))
    c.fill(oval(0, -259, 7, 12), "f0b95a")
    for bar in (-18, -10, 0, 10, 18):
        c.stroke(f"M{bar} -226L{bar} -274", iron, 1.2)
    c.fill("M-20 -272C-19 -296 19 -296 20 -272Z" + oval(0, -293, 3), red)
    c.fill(drum(270, 274, 22, 22), iron)
    c.stroke("M0 -295L0 -310M-6 -304L7 -304", iron, 0.9)
    c.fill(drum(222, 228, 33, 34), iron)
    for i in range(13):
        u = -math.cos(i * math.pi / 12)
        arch = 1 + bow * 0.56 * (1 - u * u)
        c.stroke(f"M{33 * u:.2f} {-227 * arch}L{33 * u:.2f} {-241 * arch}", iron, 0.7)
    for height in (234, 241):
        c.stroke(f"M-33 {-height}Q0 {-height * (1 + bow * 1.12)} 33 {-height}", iron, 0.8)
    c.fill(drum(212, 222, 23, 32), around(32, "b5a9b4 7c7c9f 565f8a"))
    for band in range(5):
        low, high = band * 43, band * 43 + 43.3
        c.fill(drum(low, high, 38 - low * 0.07, 38 - high * 0.07), red if band % 2 else white)
    dice = Random(2)
    for _ in range(90):
        x, y = dice.uniform(-21, 17), dice.randrange(4, 70) * 3
        c.fill(box(x * (1.45 - y / 470), -y, dice.uniform(3, 6), 1.8), "5a3c5016")
    c.fill(drum(-6, 8, 42, 41), around(42, "d9c3a4 b5a493 555c80"))
    for y in (62, 108, 152, 194):
        c.fill(f"M-9 {-y}L-9 {-y - 9}Q-5 {-y - 16} -1 {-y - 9}L-1 {-y}Z", "232c4c")
        c.stroke(f"M-10 {-y}L0 {-y}M-5 {-y}L-5 {-y - 12}M-9 {-y - 6}L-1 {-y - 6}", "e8dcc8", 0.6)
    c.fill("M-14 0L-14 -19C-14 -29 2 -29 2 -19L2 0Z", "b5a493")
    c.fill("M-12 0L-12 -19C-12 -26 0 -26 0 -19L0 0Z", "1f5560")


COTTAGE_WINDOWS = box(42, -21, 9, 11) + box(66, -21, 9, 11)


def cottage(c: Canvas) -> None:
    """The keeper's house, to the scale of `lighthouse`."""
    c.fill(box(74, -66, 8, 20), "8d8298")
    c.fill("M0 6L0 -30L16 -54L32 -30L32 6Z", "fff3da")
    c.fill(box(32, -30, 62, 36), "aab0cb")
    c.fill("M14 -56L82 -56L98 -28L31 -28Z", "9c3c42")
    c.stroke("M-2 -28L15 -55", "6c2c3a", 2)
    c.fill(COTTAGE_WINDOWS + box(12, -22, 8, 11), "232c4c")


def headland(c: Canvas) -> None:
    """The cliff and its buildings; the origin is on the waterline under the tower."""
    seaward = [(-270, 4), (-232, -34), (-196, -46), (-170, -122), (-128, -176)]
    cliff = crag([*seaward, (30, -186), (240, -168), (430, -120), (720, -96), (720, 30), (200, 22)])
    c.fill(cliff, vertical(-190, 20, "8a7a86 55587c 2f4268"))
    dice = Random(11)
    with c.inside(cliff):
        for top in (-190, -140, -84, -36):
            for x in range(-280, 720, 46):
                left, y = x + dice.uniform(-18, 18), top + dice.uniform(-24, 24)
                w, h = dice.uniform(20, 46), dice.uniform(70, 130)
                sun = (0.95 - (x + 200) / 1300) * dice.uniform(0.5, 1)
                face = [(left, y + 12), (left + w, y), (left + w * 0.6, y + h), (left - 22, y + h)]
                cleft = [(left + w, y), (left + w + 18, y + 18), (left + w * 0.6, y + h)]
                c.fill(crag(face, 3), vertical(y, y + h, f"{fade('f5cf9c', sun)} b08a8010"))
                c.fill(crag(cleft, 2), vertical(y, y + h, "30345ca0 30345c20"))
        c.wash(vertical(-40, 20, "1c305400 1c3054d0"))
    skyline = [(-140, -168), (-124, -183), (30, -193), (240, -175), (430, -127), (720, -104)]
    hem = [(720, -50), (470, -70), (330, -112), (210, -122), (120, -154), (20, -150), (-60, -170)]
    turf = crag([*skyline, *hem], 4)
    c.fill(turf, linear((0, -200), (60, -20), "c4d268 6aa85a 2f7460"))
    for x, y, size in ((-330, 6, 1.0), (-385, 0, 0.5), (-240, 24, 0.6)):
        c.fill(sliver(x, y, 60 * size, 5), "e6f8f4c0")
        with c.at(x, y, size):
            c.fill(crag([(-28, 0), (-14, -52), (4, -66), (20, -30), (30, 0)], 3), "454e76")
            c.fill(crag([(-28, 0), (-14, -52), (4, -66), (-6, 0)], 2), "c9a58c")
    for x in range(-260, 720, 22):
        y = min(30, 8 + (x + 260) * 0.034) + dice.uniform(-3, 6)
        c.fill(sliver(x, y, dice.uniform(20, 50), 3), "e6f8f4c0")
    with c.at(44, -180, 0.8):
        cottage(c)
    with c.at(-20, -184, 0.8):
        lighthouse(c)
