"""Make the demo's film and transcript: assets/demo/demo.mp4 and demo.vtt.

Needs Python 3.11, ffmpeg with libx264, and cairo's headers (Debian: ffmpeg, libcairo2-dev).

    pip install pycairo numpy opencv-python-headless piper-tts huggingface_hub
    python scripts/demo/make_demo.py                    # a few minutes
    python scripts/demo/make_demo.py --still 420 a.png  # one frame, counted from 0

Every picture and sound is made by the code in this folder, except the narrator: that is Piper's
en_US-ljspeech-medium voice, trained on the public-domain LJ Speech recordings and fetched from
rhasspy/piper-voices on Hugging Face at the first run.

The spans in assets/demo/items.jsonl follow the cuts in film.py, so change the two together. Those
items, and taxonomy.json beside them, are model-written and model-labelled.
"""

import argparse
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

import cv2
import numpy as np
from camera import develop
from canvas import HEIGHT, WIDTH
from film import FPS, SHOTS, cut_to
from sound import RATE, Cue, soundtrack

ASSETS = Path(__file__).resolve().parents[2] / "assets" / "demo"
FFMPEG = ["ffmpeg", "-v", "error", "-y"]
FRAMES = [(shot, n / FPS) for shot in SHOTS for n in range(shot.frames)]


def picture(number: int) -> bytes:
    shot, t = FRAMES[number]
    return develop(shot.paint(t))


def write_master(path: Path) -> None:
    """Paint every frame once, losslessly, for the encoder's two passes to read."""
    source = f"-f rawvideo -pix_fmt bgr0 -s {WIDTH}x{HEIGHT} -r {FPS} -i -"
    to_yuv = "-vf scale=out_color_matrix=bt709:flags=accurate_rnd+full_chroma_int,format=yuv420p"
    command = [
        *FFMPEG,
        *f"{source} {to_yuv} -c:v libx264 -preset ultrafast -qp 0".split(),
        str(path),
    ]
    with subprocess.Popen(command, stdin=subprocess.PIPE) as ffmpeg:
        assert ffmpeg.stdin is not None
        for number in range(len(FRAMES)):
            ffmpeg.stdin.write(picture(number))
    if ffmpeg.returncode:
        raise subprocess.CalledProcessError(ffmpeg.returncode, command)


def encode(master: Path, mix: Path, film: Path) -> None:
    """Fit the film into 2 MB, with a keyframe on each cut."""
    cuts = ",".join(str(cut_to(shot.paint)) for shot in SHOTS)
    settings = (
        f"-c:v libx264 -preset slow -b:v 380k -aq-mode 3 -force_key_frames {cuts} "
        "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv "
        "-c:a aac -b:a 48k -movflags +faststart"
    )
    inputs = ["-i", str(master), *f"-f f32le -ar {RATE} -ac 1 -i".split(), str(mix)]
    for output in (["-pass", "1", "-f", "null", "-"], ["-pass", "2", str(film)]):
        subprocess.run(
            [*FFMPEG, *inputs, *settings.split(), *output], cwd=master.parent, check=True
        )


def webvtt(cues: list[Cue]) -> str:
    def stamp(seconds: float) -> str:
        return f"00:{int(seconds // 60):02}:{seconds % 60:06.3f}"

    blocks = (f"\n{stamp(cue.start)} --> {stamp(cue.end)}\n{cue.text}\n" for cue in cues)
    return "WEBVTT\n" + "".join(blocks)


def main() -> None:
    parser = argparse.ArgumentParser(description="Make the demo's film and transcript.")
    parser.add_argument("--still", nargs=2, metavar=("FRAME", "PNG"), help="write one frame only")
    if still := parser.parse_args().still:
        pixels = np.frombuffer(picture(int(still[0])), np.uint8).reshape(HEIGHT, WIDTH, 4)
        cv2.imwrite(still[1], pixels[..., :3])
        return
    track, cues = soundtrack()
    with TemporaryDirectory() as scratch:
        master, mix = Path(scratch, "master.mp4"), Path(scratch, "mix.f32")
        track.astype("<f4").tofile(mix)
        write_master(master)
        encode(master, mix, ASSETS / "demo.mp4")
    (ASSETS / "demo.vtt").write_text(webvtt(cues), encoding="utf-8")


if __name__ == "__main__":
    main()
