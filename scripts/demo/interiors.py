"""The two shots by candlelight in the cottage."""

import math
from functools import cache
from random import Random

from camera import plane
from canvas import Canvas, box, ease, fade, linear, oval, radial, vertical
from people import HAIR, NAVY, OILSKIN, SCARF, SKIN, keeper_standing, keeper_seated, visitor_seated


def _flicker(t: float) -> float:
    return 0.6 * math.sin(t * 7.3) + 0.4 * math.sin(t * 12.7 + 1)


def _flame(c: Canvas, t: float, x: float, y: float, size: float) -> None:
    with c.at(x, y, max(size, 0.01)):
        c.glow(0, -36, 230, "ff9030", 0.55)
        tip = f"{6 * _flicker(t * 0.8):.2f} {-100 - 7 * _flicker(t):.2f}"
        shape = f"M0 6C-28 2 -20 -46 {tip}C16 -50 28 2 0 6Z"
        c.fill(shape, vertical(-104, 8, "ff8428 ffc450 ffe49c ffd070 ffb850 ff9840"))
        with c.at(0, -2, 0.66):
            c.fill(shape, "fffcec")


def _candle(c: Canvas) -> None:
    """In a brass dish 250 below the wick."""
    c.stroke("M96 232C170 160 190 262 108 252", "b87c30", 10)
    c.fill(oval(0, 250, 124, 22), linear((-124, 0), (124, 0), "6c4018 e8b050 a06824 583014"))
    c.fill(oval(0, 244, 108, 14), "58341c")
    c.fill("M-36 22L36 22L36 244Q0 254 -36 244Z", vertical(20, 250, "ffe4a4 e8a860 9c6038"))
    c.stroke("M-33 26L-34 84M-20 26L-20 54M31 26L33 110", "ffdc9c", 11)
    c.fill(oval(0, 22, 37, 8), "fff0c4")
    c.stroke("M0 22Q-2 8 2 -4", "2c1810", 4)


def _photograph(c: Canvas) -> None:
    """The keeper with a small girl in a red scarf; 300 by 360, standing on the origin."""
    c.fill(box(-150, -360, 300, 360), linear((-150, 0), (150, 0), "5c3018 a86430"))
    c.fill(box(-132, -342, 264, 324), "f4e2bc")
    picture = box(-114, -324, 228, 282)
    with c.inside(picture):
        c.wash(vertical(-324, -130, "8cb0b0 ecdcb0"))
        c.fill(box(-114, -150, 228, 110), "6c9498")
        c.fill("M-114 -100Q0 -122 114 -96L114 -40L-114 -40Z", "9c9c5c")
        with c.at(48, -56, 0.39, flip=True):
            keeper_standing(c, 0.15)
        with c.at(-42, -56):
            c.stroke("M-8 -34L-9 -2L-3 -2M8 -34L9 -2L15 -2", NAVY, 8)
            c.fill("M-12 -92L12 -92L26 -30L-26 -30Z", OILSKIN)
            c.stroke("M8 -82L44 -96M-10 -82L-24 -54", OILSKIN, 10)
            c.fill(oval(51, -99, 5) + oval(0, -110, 17), SKIN)
            c.fill(
                "M17 -116C10 -138 -24 -132 -19 -102L-32 -96Q-34 -118 -18 -118L-8 -104L2 -119Z", HAIR
            )
            c.fill(oval(-11, -114, 10, 13) + oval(10, -111, 1.6), HAIR)
            c.stroke("M12 -91L-12 -91Q-30 -80 -52 -88", SCARF, 10)
        c.wash("d8903028")
    c.fill("M40 -342L100 -342L-30 -18L-90 -18Z", "ffffff12")


@cache
def _tabletop() -> Canvas:
    c = Canvas()
    c.wash(radial(700, 300, 800, "7c4428 40221e 1c1218"))
    for seam in range(40, 1280, 150):
        c.stroke(f"M{seam} 0L{seam} 540", "1c101470", 8)
    c.fill(
        "M1040 540L1040 320Q1040 280 1076 262L1076 170L1108 170L1108 262"
        "Q1144 280 1144 320L1144 540Z",
        "24382c",
    )
    c.stroke("M1058 320L1058 480", "e8b060a0", 7)
    c.blurred(10)
    c.fill(box(0, 530, 1280, 190), radial(720, 600, 700, "c07c40 6c3a24 28161a"))
    dice = Random(9)
    for _ in range(50):
        x, y = dice.uniform(-200, 1200), dice.uniform(538, 720)
        grain = (
            f"M{x:.0f} {y:.0f}Q{x + 150:.0f} {y + dice.uniform(-7, 7):.0f} {x + 380:.0f} {y:.0f}"
        )
        c.stroke(grain, "30181438", dice.uniform(1, 3))
    c.fill("M560 600L260 604L-40 560L200 548Z", "180c1080")
    c.glow(760, 636, 240, "180c10", 1.3, 0.2)
    c.blurred(2)
    with c.lit(linear((600, 0), (230, 0), "ff982830 40180c58")), c.at(430, 606, 1.2, -2):
        _photograph(c)
    with c.at(770, 370):
        _candle(c)
    return c


def _hand(c: Canvas) -> None:
    """Pinching a match whose head is at the origin."""
    c.stroke("M0 0L190 -6", "e8c088", 7)
    c.stroke("M0 0L22 -1", "2c1810", 9)
    c.stroke("M300 -40Q250 -10 240 34", "b87050", 36)
    c.stroke("M330 -20Q290 10 282 50", "a86448", 34)
    c.fill(
        "M150 -14C146 -34 176 -66 208 -88C236 -104 290 -112 324 -100C366 -84 396 -56 450 -44"
        "L450 62C400 60 360 78 310 72C270 68 236 46 204 34C180 28 150 22 150 6C152 -6 176 -8 204 -4"
        "C232 0 256 6 276 -6C286 -24 262 -54 232 -50C210 -40 192 -18 174 -8Q156 -2 150 -14Z",
        SKIN,
    )
    c.fill("M154 6Q168 -2 184 4L182 18Q162 20 154 6Z", "ffd8b8")
    c.stroke("M206 -80L216 -62M214 -86L224 -68M222 12Q226 24 220 34", "b87050", 2)
    c.fill("M420 -66L900 -90L900 130L420 82Q406 8 420 -66Z", NAVY)
    for y in range(-54, 80, 16):
        c.stroke(f"M420 {y}L490 {y * 1.06:.1f}", "1c2c4c", 4)


def candle(t: float) -> Canvas:
    """Insert, locked off: a match lights a candle, and the candle finds a photograph."""
    c = Canvas()
    c.place(_tabletop())
    burning = ease(t, 0.9, 1.7)
    away = 1 - ease(t, -0.7, 0.8) + 2.2 * ease(t, 1.7, 3.6)
    x, y = 776 + 260 * away, 362 - 60 * away
    dark = 0.6 * (1 - burning) + 0.025 * (1 + _flicker(t))
    c.wash(radial(770, 330, 760, " ".join(fade("0c0812", dark + k) for k in (0, 0, 0.2, 0.5))))
    with c.at(x, y, 1, -14):
        with c.lit(radial(0, 0, 520, "ffb04000 ff902820 381418a0 140a14f0"), "ffc878a0", (-3, 0)):
            _hand(c)
    _flame(c, t + 3, x, y, 0.55 * (1 - ease(t, 2.1, 2.5)))
    _flame(c, t, 771, 370, 1.25 * burning)
    return c


@cache
def _view() -> Canvas:
    c = Canvas()
    c.wash(vertical(80, 330, "0c1840 1e4070 4c7ca4"))
    c.fill(box(0, 330, 1280, 390), vertical(330, 420, "204670 0e2248"))
    dice = Random(1)
    for _ in range(60):
        c.fill(oval(dice.uniform(440, 840), dice.uniform(40, 280), 1.3), "dce8ffb0")
    return c.blurred(1.3)


@cache
def _wall() -> Canvas:
    c = Canvas()
    warmth = radial(640, 420, 720, "b06834 6c3826 301c20 16101a")
    # The inner outline runs the other way round, which leaves the window open.
    c.fill(box(0, 0, 1280, 720) + "M520 390L760 390L760 190C760 60 520 60 520 190Z", warmth)
    for x in (*range(30, 500, 78), *range(782, 1280, 78)):
        c.stroke(f"M{x} 0L{x} 720", "1c101448", 3)
    c.stroke("M520 390L760 390L760 190C760 60 520 60 520 190Z", "4c281e", 16)
    c.stroke("M640 96L640 390M520 190L760 190M520 290L760 290", "3c2020", 7)
    c.fill(box(494, 390, 292, 14), "7c482c")
    c.fill(box(930, 190, 260, 10), "6c3c24")
    dice = Random(7)
    for x in range(950, 1090, 20):
        height = dice.uniform(50, 80)
        c.fill(box(x, 190 - height, 17, height), dice.choice(["6c3028", "2c4044", "80582c"]))
    c.fill(oval(1136, 164, 28, 26) + box(1124, 126, 24, 20), "4c4444")
    c.stroke(oval(230, 170, 46), "8c5c2c", 10)
    c.fill(oval(230, 170, 41), "94744c")
    c.stroke("M230 140L230 170L208 178", "301c18", 4)
    for x in (300, 980):
        c.glow(x, 420, 300, "140a14", 0.9, 1.3)
    return c.blurred(2.4)


@cache
def _doorway() -> Canvas:
    c = Canvas()
    c.fill(box(0, 0, 110, 720) + box(1170, 0, 110, 720) + box(0, 0, 1280, 34), "0e0a12")
    c.stroke("M110 720L110 34L1170 34L1170 720", "3c2018", 7)
    for x, y, r, glass in ((160, 270, 40, "24504c"), (1120, 290, 34, "6c401c")):
        c.stroke(f"M{x} 0L{x} {y}", "0e0a12", 5)
        c.fill(oval(x, y, r), radial(x + (640 - x) / 24, y + 16, r * 1.3, f"{glass} 0e0a12"))
    c.fill("M110 720L110 590Q190 570 250 600L262 720Z" + oval(1130, 690, 110, 80), "0e0a12")
    return c.blurred(6)


def _supper(c: Canvas, t: float) -> None:
    shade = radial(640, 420, 440 + 8 * _flicker(t), "ffa03020 ff903020 c0502038 301420a8 140c1ce8")
    with c.lit(shade, "ffcc80b0", (2.4, 0.6)), c.at(408, 288, 1.14):
        visitor_seated(c, 6 - 8 * ease(t, 1.0, 2.4) + math.sin(t * 1.4))
    with c.lit(shade, "ffcc80b0", (-2.4, 0.6)), c.at(872, 284, 1.16, flip=True):
        keeper_seated(c, 2 + 6 * (ease(t, 3.0, 3.6) - ease(t, 3.7, 4.6)))
    c.fill("M370 532L910 532L990 590L290 590Z", radial(640, 540, 380, "f0ac5c a45c2c 4c281e"))
    c.stroke("M346 550L934 550M320 569L960 569", "40201850", 1.5)
    c.fill(box(290, 590, 700, 22), "341c1a")
    c.glow(640, 690, 620, "0e0a12", 2.2, 0.2)
    c.fill(box(340, 612, 26, 110) + box(914, 612, 26, 110), "241418")
    c.glow(640, 556, 80, "40201a", 0.9, 0.16)
    with c.at(640, 462, 0.36):
        _candle(c)
    _flame(c, t, 640, 462, 0.5)
    c.glow(640, 440, 330, "ff9838", 0.28 + 0.02 * _flicker(t))


def table(t: float) -> Canvas:
    """Medium two shot by candlelight: a push in through the doorway, in metres."""
    c = Canvas()
    travelled = 0.8 * ease(t, -0.8, 6.6)
    for distance, layer in ((200, _view()), (5, _wall())):
        with plane(c, distance, travelled):
            c.place(layer)
    with plane(c, 3, travelled):
        _supper(c, t)
    with plane(c, 1.9, travelled):
        c.place(_doorway())
    return c
