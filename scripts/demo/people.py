"""The keeper and his visitor in profile, facing right. A head is about 100 high."""

import math

from canvas import Canvas, Point, box, oval

SKIN, NAVY, OILSKIN, SCARF, HAIR = "f2b184", "2f4870", "f0a93b", "d23c32", "4a2320"


def keeper_head(c: Canvas) -> None:
    c.fill(
        "M-38 -30L36 -32C38 -24 41 -18 41 -14L38 -9C43 -2 52 8 53 13C53 18 46 19 41 19"
        "L30 60L-28 60C-28 30 -44 10 -38 -30Z",
        SKIN,
    )
    c.glow(24, 7, 20, "e0604a", 0.6)
    c.fill("M-40 -28L-2 -28L-2 -6L-18 0L-20 22Q-32 30 -42 20C-47 4 -45 -14 -40 -28Z", "cfc4ba")
    c.fill(
        "M-8 -14C0 -14 0 6 10 13C20 19 32 15 41 18C49 22 51 30 48 34L43 35C54 48 50 70 38 82"
        "C14 80 -12 56 -12 26Z",
        "f6ecdc",
    )
    c.stroke("M44 35Q32 37 22 29M8 36Q12 54 24 66M24 46Q28 60 36 70M-2 24Q-2 36 4 48", "bfae9e", 1)
    c.fill(oval(-13, 0, 7, 11), "dd9670")
    c.stroke("M-11 -5Q-18 -5 -14 5M42 14Q38 11 39 16M19 -6L14 -7M19 -3L15 0", "a8624a", 1)
    c.stroke("M22 -5Q27 -10 33 -6", "34201e", 2)
    c.fill(oval(30, -5, 2, 2.8), "34201e")
    c.fill("M16 -13Q28 -23 44 -17L41 -12Q28 -16 16 -13Z", "f6ecdc")
    c.fill(
        "M-44 -20L-45 -38C-62 -48 -50 -62 -20 -66C10 -72 48 -74 50 -60C50 -52 42 -48 40 -42"
        "L41 -27Z",
        NAVY,
    )
    c.fill("M-45 -20L-45 -33L41 -39C52 -35 62 -29 66 -23C50 -22 40 -26 32 -26Z", "182238")
    c.fill(oval(40, -50, 3, 5), OILSKIN)


def visitor_head(c: Canvas, breeze: float = 0) -> None:
    c.fill("M-16 20L14 30L12 66L-22 66Z", "d8906a")
    c.fill(
        "M-30 -30C-10 -50 30 -46 35 -22C37 -14 35 -9 35 -6C37 1 44 8 44 11C44 14 40 15 37 16"
        "L39 22L36 25L38 28C36 31 34 32 34 35C35 43 30 47 22 45C4 42 -26 30 -30 -30Z",
        SKIN,
    )
    c.glow(17, 13, 20, "e8584a", 0.6)
    c.fill("M38 20L39 22L36 25L38 28Q31 30 27 22Q33 23 38 20Z", "bc4c44")
    c.stroke("M16 -6Q22 -10 29 -5", "34201e", 2)
    c.fill(oval(26, -4, 2.2, 3.4), "34201e")
    c.stroke("M15 -15Q24 -20 32 -16", HAIR, 1.8)
    c.fill(
        "M38 -22C44 -46 14 -60 -12 -55C-44 -50 -52 -16 -40 10Q-32 28 -18 30L-8 2C4 -6 14 -18 20 -31"
        f"Q28 -22 38 -22ZM-36 -40C-66 -52 -72 -14 {-78 - breeze * 16:.2f} {34 - breeze * 40:.2f}"
        "C-52 28 -52 -6 -40 -18Z",
        HAIR,
    )
    c.stroke("M14 -44Q-4 -20 -32 -18M4 -48Q-16 -34 -34 -30", "7c3c2a", 1.2)
    c.fill(oval(-9, 5, 5.5, 8.5), "e49c74")


def _collar(c: Canvas) -> None:
    c.fill("M-28 42Q-4 56 20 50Q30 62 22 76Q-10 84 -38 64Q-38 48 -28 42Z", SCARF)
    c.stroke("M-30 54Q-6 68 22 62", "8e2428", 1.6)


def keeper_seated(c: Canvas, nod: float) -> None:
    """From the waist up, leaning on a table 215 below the origin."""
    _lap(c)
    c.fill("M-34 36C-84 62 -108 150 -104 330L62 330C70 200 66 110 26 56Z", NAVY)
    c.fill("M-36 30L24 48L24 76L-46 54Z", "3c5884")
    for x in range(-70, 56, 14):
        c.stroke(f"M{x * 0.55:.2f} 84Q{x} 130 {x} 300", "1c2c4c60", 2)
    with c.at(4, 0, turn=nod):
        keeper_head(c)
    _arm(c, "3a5682", 50)


def visitor_seated(c: Canvas, nod: float) -> None:
    _lap(c)
    c.fill("M-26 56C-66 80 -78 160 -82 330L48 330C46 220 66 140 18 66Z", OILSKIN)
    c.fill("M-24 54C-60 44 -82 76 -70 112Q-36 104 -14 76Z", "c98428")
    with c.at(2, 2, turn=nod):
        visitor_head(c)
    c.fill("M4 70L24 68Q46 110 46 168L26 172Q24 116 4 70Z", SCARF)
    _collar(c)
    _arm(c, "f5b74c", 40)


def _lap(c: Canvas) -> None:
    c.stroke("M-40 312L120 316L110 480", "1c2c4c", 58)
    c.stroke("M-122 130L-108 346L-116 480M-108 346L70 346L74 480", "5c3424", 15)


def _arm(c: Canvas, sleeve: str, width: float) -> None:
    rest = 215 - width * 0.4
    for drop, colour in ((4, "140c1450"), (0, sleeve)):
        with c.at(-drop, drop):
            c.stroke(f"M-20 112Q-14 160 8 {rest - 4}", colour, width)
            c.stroke(f"M8 {rest}L88 {rest}", colour, width * 0.8)
    c.stroke("M10 176Q20 182 22 194M26 182Q32 188 32 196", "140c1440", 1.5)
    c.fill(box(128, 174, 34, 41), "e9e0cc")
    c.fill(box(128, 180, 34, 4), "3a6c8c")
    c.fill("M98 186Q114 180 126 183L126 212Q110 214 98 209Z", SKIN)
    for y, tip in ((188, 144), (195, 147), (202, 146), (209, 141)):
        c.stroke(f"M122 {y + 1}L{tip} {y + 1}", "b87454", 7)
        c.stroke(f"M120 {y}L{tip} {y}", SKIN, 6.4)


def keeper_standing(c: Canvas, reach: float) -> None:
    """Full length, 620 high with the origin under the feet; `reach` opens his arm."""
    for hip, foot in ((-18, -42), (16, 34)):
        c.stroke(f"M{hip} -250L{(hip + foot) / 2 + 6} -130L{foot} -24", NAVY, 46)
        _boot(c, (foot, 0), 1.15)
    c.fill(
        "M-26 -520C-74 -500 -80 -420 -72 -340L-84 -196Q-10 -180 68 -198C70 -300 74 -430 28 -500Z",
        NAVY,
    )
    with c.at(-4, -454, turn=-8 - 38 * reach):
        c.stroke("M0 0L0 104", NAVY, 44)
        with c.at(0, 104, turn=-10 - 28 * reach):
            c.stroke("M0 0L0 80", NAVY, 35)
            c.fill("M-11 90L-12 120Q-6 146 3 144L8 118L20 122L22 115L11 92Z", SKIN)
    with c.at(8, -548, 0.92, 5):
        keeper_head(c)


def visitor_walking(c: Canvas, t: float, walked: float, reach: float) -> None:
    """Full length, `walked` along from the origin, with each foot planted between its steps."""
    stride = 250.0
    for offset in (0.0, 0.5):
        cycle, phase = divmod(walked / stride + offset, 1)
        swing = max(0.0, phase * 2 - 1)
        x = (cycle - offset + 0.25 + swing * swing * (3 - 2 * swing)) * stride
        lift = 20 * math.sin(swing * math.pi)
        knee = (walked + x) / 2 + 5 + lift * 1.6
        c.stroke(f"M{walked:.2f} -270L{knee:.2f} {-140 - lift / 2:.2f}", NAVY, 36)
        c.stroke(f"M{knee:.2f} {-140 - lift / 2:.2f}L{x:.2f} {-22 - lift:.2f}", NAVY, 28)
        _boot(c, (x, -lift), 0.88)
    with c.at(walked, -7 * math.sin(walked / stride * math.tau) ** 2):
        gust = 7 * math.sin(t * 3.4)
        c.fill(
            f"M-20 -466C-52 -450 -46 -390 -36 -340Q-62 -270 {-100 + gust:.2f} {-200 + gust:.2f}"
            "Q-20 -170 54 -190Q44 -290 32 -342C50 -396 44 -424 16 -462Z",
            OILSKIN,
        )
        with c.at(0, -426, turn=-36 * reach):
            c.stroke("M0 0L0 94", OILSKIN, 29)
            with c.at(0, 94, turn=-8 - 50 * reach):
                c.stroke("M0 0L0 72", OILSKIN, 24)
                c.fill(oval(0, 98, 10, 22), SKIN)
        c.stroke("M-10 -426L-44 -336L-62 -256", OILSKIN, 27)
        c.stroke("M-80 -222L-78 -246L-48 -246L-46 -222", HAIR, 5)
        c.stroke("M-116 -216L-10 -216L-10 -150L-116 -150Z", HAIR, 14)
        c.fill(box(-116, -216, 106, 66), HAIR)
        tail = [(-16 - i * 7, -464 + i * 0.8 * (1 + math.sin(i / 3 - t * 6))) for i in range(24)]
        c.stroke("M" + "L".join(f"{x} {y:.2f}" for x, y in tail), SCARF, 17)
        with c.at(4, -512, 0.84, -4):
            visitor_head(c, 0.6 + 0.25 * math.sin(t * 4))
            _collar(c)


def _boot(c: Canvas, heel: Point, size: float) -> None:
    with c.at(*heel, size):
        c.fill("M-19 0L-20 -44L16 -44L18 -24Q46 -18 46 0Z", "182238")
