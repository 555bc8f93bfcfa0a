"""The keeper's close-up: one face painted in sun and in shadow, joined at a hard edge."""

import math
from functools import cache
from random import Random

from canvas import Canvas, box, ease, linear, oval, vertical

BELL_AT = 2.5

# Whatever the low sun at frame left reaches: down the brow, the ridge of the nose and the beard.
SUNLIT = (
    "M-700 -20L40 -20C56 50 40 110 24 150L20 196L14 214"
    "C14 244 -4 262 -2 290C0 320 14 356 14 378Q12 398 -2 406L10 426L2 462L26 500L14 520L30 560"
    "L10 590L14 624L-30 668L-16 760L-700 760Z"
)
SHADOW = linear((-20, 0), (260, 0), "14142ce0 081434e4 102c5cd0")


def _eye(c: Canvas, gaze: float, openness: float) -> None:
    """The eye at frame right, about its own centre."""
    c.glow(-4, -6, 66, "8c3c30", 0.75, 0.66)
    lid = f"M-29 4C-18 {4 - 25 * openness:.2f} 16 {4 - 27 * openness:.2f} 31 5"
    almond = lid + "C16 14 -14 14 -29 4Z"
    c.fill(almond, "f6e6d2")
    with c.inside(almond):
        c.fill(oval(gaze, -1, 13.5), "24424e")
        c.fill(oval(gaze, 0, 11), "5c98a0")
        c.fill(oval(gaze, -1, 6), "10141c")
        c.stroke(lid, "40201c60", 11)
    c.stroke(lid, "3a1e1c", 4)
    c.stroke("M-28 -10Q2 -32 34 -6M-22 21Q4 31 28 17M-14 35Q12 42 36 26", "a05a40a0", 2)
    c.stroke("M40 2L60 -4M40 9L60 13M37 16L53 28", "a05a40c0", 1.8)


def _half_face(c: Canvas, gaze: float, openness: float, brow: float) -> None:
    """The features of the half at frame right."""
    c.glow(88, 358, 74, "e0543c", 0.6)
    with c.at(66, 286):
        _eye(c, gaze, openness)
    with c.at(0, -brow):
        c.fill(
            "M22 256L26 238L38 242L46 230C76 226 106 234 126 262"
            "L108 256L112 266C84 248 52 252 22 256Z",
            "f8f0e0",
        )
    c.fill("M0 200L150 200L150 228Q70 216 0 226Z", "6c302870")
    c.stroke("M22 300Q22 336 36 362C52 376 48 396 32 398M50 378Q72 392 82 414", "a85a40b0", 2.6)
    c.fill(
        "M-2 420L96 412C124 390 134 350 136 300L134 210L156 210C166 290 172 350 170 410L178 440"
        "L164 452L166 494L150 498L140 546L124 544L102 596L88 590L56 636L42 626L-2 656Z",
        vertical(300, 660, "e4d8c8 f8eedc d4c0ac"),
    )
    dice = Random(3)
    for _ in range(46):
        x = dice.uniform(6, 152)
        y = dice.uniform(478 - x * x / 220, 590 - x * x / 150)
        strand = f"M{x:.1f} {y:.1f}Q{x + 5:.1f} {y + 22:.1f} {x * 0.92:.1f} {y + 44:.1f}"
        c.stroke(strand, dice.choice(["a8908070", "fffaf0"]), 2)
    c.fill("M-2 446L44 454Q26 480 -2 480Z", "b8624e")
    moustache = "M-2 402C40 392 92 408 118 462C84 474 30 464 -2 440Z"
    with c.at(0, 7):
        c.fill(moustache, "6c4c4470")
    c.fill(moustache, "fff8ea")
    c.stroke("M14 414Q40 444 72 454M36 412Q68 428 94 454M10 428Q24 446 42 452", "c0ac98", 1.8)
    c.fill("M-2 380L42 384Q42 400 24 402Q12 412 -2 412Z", "e4946a")
    c.fill(oval(24, 396, 11, 5), "6c3028")


def _half_bust(c: Canvas) -> None:
    c.fill("M-2 500L140 500L160 572C250 600 370 620 420 760L-2 760Z", "365482")
    for x in range(12, 330, 22):
        c.stroke(f"M{x * 0.9:.1f} {560 + x * 0.26:.1f}Q{x} 680 {x * 1.04:.1f} 760", "22385e", 4)
    c.fill("M-2 500L146 500L166 610Q100 690 -2 694Z", "40629a")
    for x in range(10, 160, 14):
        c.stroke(f"M{x} 520L{x * 1.04:.1f} {686 - x * x / 330:.1f}", "2a4470", 3)
    c.fill("M146 270C190 236 196 310 178 346Q168 372 150 366Z", "e8946c")
    c.stroke("M164 286C182 270 182 312 168 338", "a85a40", 4)
    c.fill("M-2 150L146 150C156 260 156 380 120 480L-2 520Z", "f4b482")


def _half_cap(c: Canvas) -> None:
    c.fill("M-2 22C90 20 196 50 204 100Q200 130 160 150L-2 150Z", "365482")
    c.stroke("M0 60Q130 60 198 106", "22385e", 3)
    c.fill("M-2 118Q90 118 162 140L160 200L-2 180Z", "1e2c4a")
    c.fill("M-2 164Q100 164 162 188L172 214Q90 204 -2 212Z", vertical(164, 214, "445478 141a2c"))
    c.stroke("M0 156Q90 156 154 176", "e8a848", 5)
    c.fill(oval(154, 176, 7), "f8cc6c")
    c.stroke("M0 78L0 124Q18 122 22 106M0 90L11 90", "f0b858", 4.5)


def _keeper(c: Canvas, gaze: float, openness: float, brow: float) -> None:
    for flip in (False, True):
        with c.at(0, 0, flip=flip):
            _half_bust(c)
    for flip in (False, True):
        with c.at(0, 0, flip=flip):
            _half_face(c, -gaze if flip else gaze, openness, brow)
            _half_cap(c)
    c.glow(-10, 372, 34, "ffe0b0", 0.7)


@cache
def _lamp_room() -> Canvas:
    c = Canvas()
    c.wash(linear((0, 0), (1280, 0), "3c2834 1c1a30 0e1428 141e38"))
    window = "M-40 40L150 90L150 560L-40 640Z"
    c.fill(window, vertical(40, 640, "f8a860 ffe0a0 f89050"))
    c.stroke(window + "M60 66L60 598M-40 330L150 320", "2c1a24", 18)
    for y in range(60, 720, 70):
        c.stroke(f"M1010 {y}Q1160 {y + (y - 360) * 0.12} 1300 {y}", "34507860", 16)
    c.stroke("M1010 0L1010 720", "6c543870", 14)
    c.blurred(11)
    c.glow(40, 330, 620, "ff9c48", 0.5)
    return c


def keeper(t: float) -> Canvas:
    """Close-up, locked off, hard side light. At the bell he looks toward the window."""
    c = Canvas()
    c.place(_lamp_room())
    heard = ease(t, BELL_AT + 0.35, BELL_AT + 0.65)
    blink = ease(t, 1.2, 1.3) - ease(t, 1.34, 1.5)
    gaze, openness = -14 * heard, (0.74 + 0.26 * heard) * (1 - blink)
    with c.at(730, 2 * math.sin(t * 1.5) - 4, 1.04, -1.5 * ease(t, BELL_AT + 0.4, BELL_AT + 1.4)):
        with c.lit(SHADOW):
            _keeper(c, gaze, openness, 7 * heard)
        with c.inside(SUNLIT), c.lit(linear((-220, 0), (20, 0), "ffa03c30 ff8c3c1c b0402c48")):
            _keeper(c, gaze, openness, 7 * heard)
        with c.inside(box(-120, 288 - 17 * openness, 240, 17 * openness)):
            c.fill(oval(-72 + gaze, 283, 3), "ffffff")
    dice = Random(6)
    for _ in range(44):
        x, y = dice.uniform(120, 560), dice.uniform(60, 680)
        x, y = x + t * dice.uniform(1, 8), y + t * dice.uniform(-5, 5)
        c.glow(x, y, dice.uniform(3, 8), "ffd898", dice.uniform(0.3, 0.9))
    return c
