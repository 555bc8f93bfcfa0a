"""Makes the videos of bench_shots.py from real footage, each with what is true of it.

The two halves share no footage and no random draws.
"""

import functools
import math
import random
import subprocess
from dataclasses import dataclass, field
from pathlib import Path

MEDIA = Path(__file__).resolve().parents[3] / "shared/data/media"
WIDTH, HEIGHT = 480, 270
BATTLE = "tears-of-steel-battle.webm"
BATTLE_SHOTS = [
    (0, 52), (52, 122), (122, 154), (158, 221), (221, 309), (309, 500), (500, 715), (715, 788), (788, 872),
    (901, 987), (987, 1127), (1157, 1203), (1203, 1234), (1246, 1284), (1284, 1345), (1345, 1378), (1378, 1430),
    (1472, 1525), (1525, 1571), (1571, 1618),
]  # fmt: skip
# Single shots, as a file and its frames. The camera of the first in each half stands still.
FOOTAGE = {
    "tune": [("bbb-starts-at-10s.mp4", 6, 120), ("nasa-webb.mp4", 0, 130), ("hevc10-rotated-editlist.mp4", 0, 77),
             ("vp9-10bit.webm", 0, 42), *((BATTLE, *shot) for shot in BATTLE_SHOTS[0::2])],
    "report": [("friday.mp4", 0, 100), ("nasa-webb.mp4", 240, 390), ("av1-hdr10-portrait.mp4", 0, 127),
               ("nasa-webb.mp4", 185, 240), *((BATTLE, *shot) for shot in BATTLE_SHOTS[1::2])],
}  # fmt: skip
# Names of ffmpeg's xfade, whose "fade" is what an editor calls a dissolve.
TRANSITIONS = {
    "dissolve": ["fade", "fade", "fade", "dissolve", "fadegrays"],
    "fade": ["fadeblack", "fadewhite"],
    "wipe": ["wipeleft", "wiperight", "wipeup", "wipedown", "wipetl", "wipebr"],
    "soft wipe": ["smoothleft", "smoothup", "circleopen", "circleclose", "radial", "diagtl", "vertopen", "horzclose"],
    "other": ["slideleft", "slideright", "slideup", "circlecrop", "pixelize", "hblur", "hlslice"],
}
JOINS = ["dissolve", "wipe", "cut", "fade", "dissolve", "soft wipe", "cut", "wipe", "dissolve", "other"]
MOVES = ["static", "pan left", "pan right", "tilt up", "tilt down", "closer", "farther", "roll", "shaky"]
RATES = [24, 25, 30, 24, 30, 50]
LETTERBOX = f"drawbox=0:0:iw:{HEIGHT // 8}:black:fill,drawbox=0:ih-{HEIGHT // 8}:iw:ih:black:fill"
SUBTITLES = (
    "drawtext=text='Line %{eif\\:t/1.7\\:d} of what somebody says here':x=(w-tw)/2:y=h*0.8:fontsize=19"
    ":fontcolor=white:borderw=2:enable='lt(mod(t,1.7),1.4)'"
)


@dataclass
class Truth:
    rate: int
    cuts: list[int] = field(default_factory=list)
    # The family, the name, the first mixed frame and the new shot's first.
    transitions: list[tuple[str, str, int, int]] = field(default_factory=list)
    flashes: list[int] = field(default_factory=list)
    # The move, what makes it hard, the first frame and the next shot's first.
    moves: list[tuple[str, str, int, int]] = field(default_factory=list)


def ffmpeg(*arguments: object) -> None:
    subprocess.run(["ffmpeg", "-v", "error", "-y", *map(str, arguments)], check=True)


def footage(half: str, folder: Path) -> list[Path]:
    """Each shot of the half at the videos' size, forwards and then backwards, so that it can be looped."""
    paths = [folder / f"{half}-footage-{number}.mkv" for number in range(len(FOOTAGE[half]))]
    for path, (name, first, end) in zip(paths, FOOTAGE[half]):
        if not path.exists():
            fit = f"scale={WIDTH}:{HEIGHT}:force_original_aspect_ratio=increase,crop={WIDTH}:{HEIGHT},setsar=1"
            there = f"trim=start_frame={first}:end_frame={end},{fit},format=yuv420p,split[a][b]"
            graph = f"{there};[b]reverse[c];[a][c]concat,settb=1/25,setpts=N"
            ffmpeg("-i", MEDIA / name, "-an", "-vf", graph, "-r", 25, "-preset", "ultrafast", "-crf", 14, path)
    return paths


def encode(inputs: list[Path], graph: str, frames: int, draw: random.Random, path: Path) -> None:
    noise = f"noise=c0s={draw.choice([4, 8, 12])}:c0f=t,format=yuv420p"
    looped = [word for source in inputs for word in ("-stream_loop", 4, "-threads", 1, "-i", source)]
    quality = ["-preset", "veryfast", "-crf", draw.choice([23, 26, 30])]
    ffmpeg(*looped, "-filter_complex", f"{graph},{noise}", "-fps_mode", "passthrough", *quality, path)
    count = "ffprobe -v error -show_entries stream=nb_frames -of csv=p=0".split()
    assert int(subprocess.check_output([*count, path])) == frames, f"{path} is not as long as was planned"


@functools.cache
def idle_shares(name: str) -> tuple[float, float]:
    """The shares of a wipe's time, at its start and at its end, in which under 2% of the picture is the other shot's."""
    plain = "color={}:s=64x36:r=100:d=2,format=gray"
    graph = f"{plain.format('black')}[a];{plain.format('white')}[b];[a][b]xfade={name}:duration=1,scale=1:1:flags=area"
    command = ["ffmpeg", "-v", "error", "-filter_complex", graph, "-frames:v", "100", "-f", "rawvideo", "-"]
    levels = subprocess.check_output(command)
    shares = [(level - levels[0]) / (levels[-1] - levels[0]) for level in levels]
    return sum(share < 0.02 for share in shares) / 100, sum(share > 0.98 for share in shares) / 100


def timed(rate: int) -> str:
    return f"settb=1/{rate},setpts=N"


def edited(shots: list[Path], number: int, seed: str, path: Path) -> Truth:
    """Eleven shots, joined by cuts and transitions. Some have a flash or a change of light."""
    draw, truth = random.Random(seed), Truth(RATES[number % len(RATES)])
    rate = truth.rate
    joins = draw.sample(JOINS, len(JOINS))
    lengths = [0 if join == "cut" else round(rate * draw.choice([0.25, 0.5, 0.5, 0.75, 1, 1, 1.5, 2])) for join in joins]
    inputs, graph, end = draw.sample(shots, len(joins) + 1), [], 0
    for at, (lead, tail) in enumerate(zip([0, *lengths], [*lengths, 0])):
        clear, skipped = round(rate * draw.uniform(1, 2)), draw.randrange(20)
        start, middle = end - lead, lead + clear // 2
        # Footage keeps about its own speed at a high rate.
        chain = f"[{at}]{timed(25 if rate > 30 else rate)},fps={rate},"
        chain += f"trim=start_frame={skipped}:end_frame={skipped + lead + clear + tail},{timed(rate)}"
        light = draw.randrange(10)
        if light < 3:
            truth.flashes.append(start + middle)
            chain += [
                f",drawbox=c=white:t=fill:enable='between(n,{middle},{middle + draw.randrange(3)})'",
                f",eq=brightness='gte(n,{middle})*0.8*exp(({middle}-n)/2)':eval=frame",
                f",eq=brightness='0.2*clip((n-{middle})/8+0.5,0,1)':eval=frame",
            ][light]
        graph.append(f"{chain},format=yuv420p[{'s' if at else 'v'}{at}]")
        if at and lead == 0:
            truth.cuts.append(end)
            graph.append(f"[v{at - 1}][s{at}]concat,{timed(rate)}[v{at}]")
        elif at:
            name = draw.choice(TRANSITIONS[joins[at - 1]])
            truth.transitions.append((joins[at - 1], name, start + 1, end))
            graph.append(f"[v{at - 1}][s{at}]xfade={name}:duration={lead / rate}:offset={start / rate}[v{at}]")
        end = start + lead + clear + tail
    dressing = ["null", LETTERBOX, "null", SUBTITLES, f"{LETTERBOX},{SUBTITLES}"][number % 5]
    encode(inputs, f"{';'.join(graph)};[v{len(joins)}]{dressing}", end, draw, path)
    return truth


def camera(move: str, amount: float, frames: int, rate: int, draw: random.Random) -> str:
    """A filter that looks at a part of the picture, and moves that part as a camera would move."""
    way = f"(in/{frames}-0.5)" if draw.random() < 0.6 else f"(-cos(PI*in/{frames})/2)"
    x, y, size, angle = "0", "0", "0.62", "0"
    sign = -1 if move in ("pan left", "tilt up", "closer") else 1
    if move.startswith("pan"):
        x = f"{sign * amount * 0.62}*W*{way}"
    elif move.startswith("tilt"):
        y = f"{sign * amount * 0.62}*H*{way}"
    elif move in ("closer", "farther"):
        size = f"0.7*exp({sign * amount}*{way})"
    elif move == "roll":
        angle = f"{draw.choice([-1, 1]) * amount * 0.8}*{way}"
    elif move == "shaky":
        def wave() -> str:
            return f"sin({2 * math.pi * draw.uniform(1.5, 7) / rate}*in+{draw.uniform(0, 6)})"

        x, y = (f"{0.002 + amount * 0.015}*W*({wave()}+{wave()})" for _ in "xy")
    corners = [
        f"'W/2+{x}+{size}*({across}*W*cos({angle})-({down})*H*sin({angle}))':"
        f"'H/2+{y}+{size}*({across}*W*sin({angle})+({down})*H*cos({angle}))'"
        for down in (-0.5, 0.5)
        for across in (-0.5, 0.5)
    ]
    return f"perspective={':'.join(corners)}:eval=frame"


def moving(shots: list[Path], number: int, seed: str, path: Path) -> Truth:
    """The nine moves, each a shot, at one of three speeds and with one kind of difficulty."""
    draw, truth = random.Random(seed), Truth(RATES[(number + number // 6) % len(RATES)])
    rate = truth.rate
    kind = ["plain", "live", "subject", "letterbox and subtitles", "all three", "turned"][number % 6]
    inputs = [shots[0]] * len(MOVES) if kind == "live" else draw.sample(shots, len(MOVES))
    graph, end = [], 0
    for at, move in enumerate(draw.sample(MOVES, len(MOVES))):
        frames, skipped = round(rate * draw.uniform(1.5, 2.5)), draw.randrange(30)
        source = f"trim=start_frame={skipped}" + ("" if kind == "live" else f":end_frame={skipped + 1},loop={2 * frames}:1")
        chain = f"[{at}]{source},{timed(rate)},fps={rate},trim=end_frame={frames},"
        chain += camera(move, draw.choice([0.1, 0.25, 0.5]), frames, rate, draw)
        if kind == "live":
            # So that one scene makes shots that a cut can part.
            chain += ["", ",hflip,vflip,negate"][at % 2]
            flips = {"pan left": "pan right", "pan right": "pan left", "tilt up": "tilt down", "tilt down": "tilt up"}
            move = flips.get(move, move) if at % 2 else move
        if kind in ("subject", "all three"):
            inputs.append(draw.choice(shots))
            subject = f"[{len(inputs) - 1}]trim=end_frame={frames},{timed(rate)},crop=130:170[subject{at}]"
            walk = f"x='W/2-w/2+{draw.choice([-90, -40, 40, 90])}*(t-1)':y=60"
            chain = f"{subject};{chain}[ground{at}];[ground{at}][subject{at}]overlay={walk}"
        graph.append(f"{chain}[s{at}]")
        truth.moves.append((move, kind, end, end + frames))
        truth.cuts += [end] if end else []
        end += frames
    dressing = f"{LETTERBOX},{SUBTITLES}" if kind in ("letterbox and subtitles", "all three") else "null"
    joined = f"{';'.join(graph)};{''.join(f'[s{at}]' for at in range(len(MOVES)))}concat={len(MOVES)},{timed(rate)}"
    if kind == "turned":
        # Stored on its side, as a phone does, with a tag that turns it back.
        stored, (turn, degrees) = path.with_suffix(".mov"), [("clock", 90), ("cclock", 270)][number // 6 % 2]
        encode(inputs, f"{joined},transpose={turn}", end, draw, stored)
        ffmpeg("-i", stored, "-c", "copy", "-metadata:s:v", f"rotate={degrees}", path)
    else:
        encode(inputs, f"{joined},{dressing}", end, draw, path)
    return truth
