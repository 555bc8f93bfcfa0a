"""The four shots out of doors. Each takes the seconds since its cut."""

import math
from functools import cache
from random import Random

from camera import turned
from canvas import Canvas, box, ease, fade, linear, oval, radial, vertical
from people import keeper_standing, visitor_walking
from scenery import (
    COTTAGE_WINDOWS,
    boat,
    cottage,
    crag,
    cumulus,
    gulls,
    headland,
    lighthouse,
    ripples,
    streaks,
)

DAY_CLOUD = "fffaea fbeedc d6dce8 a4c2e2"


@cache
def _day_backdrop() -> Canvas:
    c = Canvas(1900, 780)
    c.wash(vertical(0, 500, "2368b4 3f92d0 86c6e2 e6eedc"))
    c.glow(60, 0, 900, "c8f4ff", 0.6)
    streaks(c, [(420, 110, 300), (1150, 80, 260), (1750, 170, 200)], "ffffff28", "ffffff10")
    cumulus(c, 830, 500, 430, 330, DAY_CLOUD)
    cumulus(c, 130, 500, 330, 150, DAY_CLOUD)
    cumulus(c, 1760, 500, 380, 230, DAY_CLOUD)
    c.wash(vertical(400, 500, "d4e8e800 d4e8e8b0"))
    c.fill(crag([(60, 502), (190, 472), (260, 480), (330, 466), (520, 502)], 3), "8fb4cc")
    c.fill(box(0, 500, 1900, 280), vertical(500, 780, "6cc0cc 2496b0 14709a 104e80"))
    c.glow(800, 520, 520, "e8f6ec", 0.45, 0.2)
    return c.blurred(0.9)


@cache
def _day_island() -> Canvas:
    c = Canvas(1900, 780)
    c.glow(1520, 650, 640, "0a3058", 0.9, 0.16)
    with c.at(1390, 610, 1.1):
        headland(c)
    return c


def island(t: float) -> Canvas:
    """Extreme wide, daylight: a pan right from the boat to the lighthouse."""
    c = Canvas(1900, 780)
    c.place(_day_backdrop())
    ripples(c, t, (500, 780), 950, 800, "0c4c8050", 260)
    ripples(c, t, (500, 780), 700, 560, "e4fbf490", 330)
    c.place(_day_island())
    with c.at(620 + t * 13, 596, 0.62):
        c.stroke("M-50 2Q-130 6 -260 3", linear((-50, 0), (-260, 0), "ffffffe0 ffffff00"), 4)
        with c.at(0, 0, turn=2.5 * math.sin(t * 1.6)):
            boat(c, under_sail=True)
    gulls(c, t, [(1090, 200, 0.8), (1150, 168, 0.6), (1180, 236, 0.5), (330, 270, 0.9)], "ffffff")
    return turned(c, (950, 390), 1800, pan=-6 + 13.5 * ease(t, -0.6, 5.2))


@cache
def _tower_plate() -> Canvas:
    c = Canvas(1760, 1640)
    c.wash(vertical(0, 1400, "1c54a4 2f7cc4 6cb4dc f2e8cc"))
    c.glow(0, 700, 1000, "c8f4ff", 0.6)
    streaks(c, [(380, 240, 380), (1400, 130, 340), (1400, 430, 260)], "ffffff30", "ffffff10")
    cumulus(c, 1420, 1400, 640, 860, DAY_CLOUD)
    cumulus(c, 330, 1400, 520, 460, DAY_CLOUD)
    c.fill(box(0, 1390, 1760, 250), vertical(1390, 1560, "6cc0cc 14709a"))
    c.blurred(1.6)
    with c.at(1040, 1424, 3.3):
        cottage(c)
    with c.at(880, 1424, 4):
        lighthouse(c, bow=0.05)
    c.fill(
        "M0 1560Q420 1470 680 1432Q1100 1410 1760 1460L1760 1640L0 1640Z",
        vertical(1420, 1640, "c4d268 5c9e58 235e54"),
    )
    c.fill(
        "M832 1424L880 1424C900 1500 760 1540 800 1640L560 1640C620 1520 830 1490 832 1424Z",
        "e6d0a0",
    )
    dice = Random(5)
    for _ in range(700):
        x, y = dice.uniform(0, 1760), dice.uniform(1500, 1650)
        if not 540 < x < 860 and y > 1560 - x / 6:
            tip = x + dice.uniform(2, 16), y - dice.uniform(10, 34)
            blade = f"M{x:.1f} {y:.1f}Q{x:.1f} {tip[1] + 8:.1f} {tip[0]:.1f} {tip[1]:.1f}"
            c.stroke(blade, dice.choice(["2c6c54", "8cbc5c", "4c9058"]), 2)
            if dice.random() < 0.16:
                c.fill(oval(*tip, 4), dice.choice(["f8b0b8", "fff6e0"]))
    with c.at(770, 503, 0.135, flip=True):
        keeper_standing(c, 0.6)
    c.stroke("M748 460Q760 455 800 444M748 488Q760 483 800 473", "3c4562", 3.2)
    return c


def tower(t: float) -> Canvas:
    """Wide, daylight: a tilt up from the door to the keeper on the gallery."""
    c = Canvas(1760, 1640)
    c.place(_tower_plate())
    gulls(c, t, [(380, 480, 2.0), (470, 330, 1.3), (1080, 330, 1.6), (420, 900, 1.4)], "ffffff")
    return turned(c, (880, 1390), 1500, tilt=5 + 24 * ease(t, -0.1, 4.2))


@cache
def _sunset_backdrop() -> Canvas:
    c = Canvas()
    c.wash(vertical(0, 500, "2c2358 6a2f6c c4486a f57c50 ffb85c"))
    c.glow(660, 380, 760, "ffae4c", 0.9, 0.62)
    c.fill(oval(660, 352, 196), vertical(156, 500, "fffbdc ffe89c ffb650"))
    streaks(c, [(170, 120, 330), (1090, 70, 340), (1130, 214, 250)], "5c2a66", "ff8c64")
    streaks(c, [(230, 300, 240), (1040, 350, 220), (480, 196, 130)], "d4566a", "ffc47c")
    c.fill(crag([(-20, 502), (-20, 462), (90, 452), (200, 480), (380, 502)], 3), "b84c66")
    with c.lit(vertical(300, 505, "7a3462 c05462")), c.at(1160, 498, 0.42):
        headland(c)
    c.fill(box(0, 500, 1280, 220), vertical(500, 720, "f08c5c a8446a 52285e 261a46"))
    c.glow(660, 510, 460, "ffc460", 0.9, 0.5)
    return c.blurred(1.3)


def _jetty(c: Canvas) -> None:
    c.fill(box(300, 566, 1000, 15), "000000")
    for x in range(320, 1300, 152):
        c.fill(box(x, 570, 15, 150), "000000")
        c.stroke(f"M{x + 8} 640L{x + 62} 580M{x + 8} 640L{x - 46} 580", "000000", 6)
    for x in (328, 936, 1088, 1240):
        c.stroke(f"M{x} 570L{x} 492", "000000", 14)
    c.stroke("M936 502Q1012 546 1088 502Q1164 546 1240 502Q1290 536 1330 530", "000000", 3)
    c.stroke("M328 510Q300 590 262 594", "000000", 2.5)
    c.stroke("M330 500L330 400Q330 384 364 386L364 398", "000000", 5)
    c.fill(
        "M349 426Q354 420 354 406Q364 390 374 406Q374 420 379 426Z" + oval(364, 428, 3), "000000"
    )


def jetty(t: float) -> Canvas:
    """Full two shot, locked off: silhouettes against the setting sun."""
    c = Canvas()
    c.place(_sunset_backdrop())
    ripples(c, t, (500, 720), 640, 560, "40205860", 170)
    ripples(c, t, (500, 720), 640, 420, "ff9c7060", 150)
    ripples(c, t, (500, 720), 660, 95, "ffe8a0e0", 210)
    gulls(c, t, [(860, 170, 0.8), (920, 140, 0.6), (900, 250, 0.5)], "38183c")
    with c.lit(radial(660, 380, 460, "3c1428 241028 160c24"), "ffb85c70", (0, -1.2)):
        _jetty(c)
        with c.at(120, 640 + 2 * math.sin(t * 1.5), 2.3, 1.2 * math.sin(t * 1.2)):
            boat(c, under_sail=False)
        with c.at(528, 567, 0.5):
            visitor_walking(c, t, -125 + 250 * ease(t, -1.0, 2.6), ease(t, 1.8, 3.2))
        with c.at(752, 567, 0.5, flip=True):
            keeper_standing(c, 0.3 + 0.7 * ease(t, 1.2, 3.4))
    c.glow(660, 330, 300, "ff9440", 0.14)
    return c


@cache
def _night_backdrop() -> Canvas:
    c = Canvas()
    c.wash(vertical(0, 480, "070d28 0f2048 1e4070 3f6c94"))
    dice = Random(8)
    for _ in range(320):
        x, y = dice.uniform(0, 1280), dice.uniform(0, 420)
        c.fill(oval(x, y, 0.7 + dice.random() ** 6), fade("dce8ff", dice.random() * (1 - y / 480)))
    c.glow(320, 170, 480, "8cb8e8", 0.6)
    c.fill(oval(320, 170, 54), "eef4f4")
    for x, y, r in ((-18, -16, 15), (-2, -24, 9), (16, 6, 12), (-14, 22, 7), (24, -18, 6)):
        c.fill(oval(320 + x, 170 + y, r), "b8cce060")
    cumulus(c, 90, 480, 380, 150, "7ca0c4 3c608c 2c507c")
    cumulus(c, 1130, 480, 460, 220, "4c6c9c 28446e 2c507c")
    streaks(c, [(470, 120, 130), (130, 250, 170)], "2c4c7cd0", "9cc0e490")
    c.fill(box(0, 480, 1280, 240), vertical(480, 720, "2c5884 102a54 061230"))
    c.glow(320, 490, 340, "9cc4ec", 0.55, 0.6)
    return c.blurred(0.7)


@cache
def _night_island() -> Canvas:
    c = Canvas()
    shade = linear((680, 0), (1200, 0), "14306cb0 081434e4")
    with c.lit(shade, "b4d4f8b0", (-1.6, -1)), c.at(930, 560, 0.86):
        headland(c)
        with c.at(-470, 30, 0.42):
            boat(c, under_sail=False)
    with c.at(930, 560, 0.86), c.at(44, -180, 0.8):
        c.glow(58, -14, 90, "ff9c3c", 0.5)
        c.fill(COTTAGE_WINDOWS, "ffd47c")
    return c


@cache
def _beam() -> Canvas:
    c = Canvas(900, 240)
    haze = linear((20, 0), (900, 0), "ffe8b0d0 ffe8b060 ffe8b024 ffe8b000")
    c.fill("M20 114L900 40L900 200L20 126Z", haze)
    return c.blurred(5)


def night(t: float) -> Canvas:
    """Extreme wide, locked off: the island by moonlight, with the lamp turning."""
    c = Canvas()
    c.place(_night_backdrop())
    ripples(c, t, (480, 720), 640, 560, "5c8cc040", 190)
    ripples(c, t, (480, 720), 320, 56, "dcecffd0", 170)
    c.place(_night_island())
    x, y = 913, 227
    bearing = -1.1 + t * 0.36
    for flip in (False, True):
        with c.at(x, y, flip=flip):
            c.place(_beam(), -20, -120, stretch=math.cos(bearing))
    c.glow(x, y, 130, "ffcc78", 0.75)
    c.glow(x, y, 34, "ffffff", 1.6)
    return c
