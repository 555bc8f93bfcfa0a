"""Mixes video essays whose every part is known: a narrator over music, effects and actors."""

import json
import subprocess
import wave
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
RATE = 48_000
PIPER = {"ljspeech": "en_US-ljspeech-medium", "john": "en_US-john-medium", "cori": "en_GB-cori-high"}
# No narrator is in both halves.
NARRATORS = {"tune": ["1688", "533", "ljspeech", "john"], "report": ["1998", "2414", "3080", "cori"]}
BEDS = [
    "sound/music/vibe-ace.ogg",
    "media/tears-of-steel-battle.webm",
    "sound/music/hungarian-dance.ogg",
    "sound/music/trumpet.ogg",
]
LEVELS_DB = [3, 9, 6, 12, 12, 6, 9, 3]
SCRIPT = [
    "Notice how the strings climb while the camera stays perfectly still.",
    "The director withholds the reverse shot, so we imagine something far worse.",
    "Listen again.",
    "Every cut lands on the drum, and the editing becomes a kind of percussion.",
    "Here the trumpet carries the melody, which belongs to her missing brother.",
    "A wide lens makes the corridor seem endless, although it measured barely twenty feet.",
    "That silence is the answer.",
    "When the theme returns in a minor key, we already know who betrayed them.",
]
DIALOGUE = [
    "Where were you last night? I waited by the harbour until morning.",
    "Put that down before somebody gets hurt.",
    "You never told me there was another train.",
    "We leave at dawn, with or without the money.",
]


@dataclass
class Essay:
    video: Path
    #: The film's own sound, as it is in the mix: samples by channels.
    film: np.ndarray
    #: The narrator alone.
    voice: np.ndarray
    #: Pairs of seconds.
    narration: list[list[float]]
    #: Where an actor speaks and the narrator does not.
    dialogue: list[list[float]]
    level_db: int


def decode(path: Path, channels: int = 1, rate: int = RATE) -> np.ndarray:
    command = ["ffmpeg", "-v", "error", "-i", path, "-f", "f32le", "-ac", str(channels), "-ar", str(rate), "-"]
    return np.frombuffer(subprocess.check_output(command), np.float32).reshape(-1, channels).copy()


def level(sound: np.ndarray) -> float:
    return float(np.sqrt(np.mean(sound**2)))


def trimmed(line: np.ndarray) -> np.ndarray:
    """Without the quiet ends, at a level of 1."""
    step = RATE // 100
    levels = np.sqrt((line[: len(line) // step * step].reshape(-1, step) ** 2).mean(axis=1))
    loud = np.flatnonzero(levels > 0.05 * levels.max())
    line = line[loud[0] * step : (loud[-1] + 1) * step]
    return line / level(line)


def lines_of(voice: str, texts: list[str], folder: Path) -> list[np.ndarray]:
    if voice not in PIPER:
        return [trimmed(decode(path)) for path in sorted(DATA.glob(f"sound/voices/{voice}-*.flac"))]
    paths = [folder / f"{voice}-{text[:12]}.wav" for text in texts]
    if not all(path.exists() for path in paths):
        locale, name, quality = PIPER[voice].split("-")
        stem = f"en/{locale}/{name}/{quality}/{PIPER[voice]}.onnx"
        speaker = PiperVoice.load(*(hf_hub_download("rhasspy/piper-voices", stem + end) for end in ("", ".json")))
        for text, path in zip(texts, paths):
            with wave.open(str(path), "wb") as file:
                speaker.synthesize_wav(text, file, SynthesisConfig(noise_scale=0, noise_w_scale=0))
    return [trimmed(decode(path)) for path in paths]


def mix(half: str, number: int, folder: Path) -> tuple[np.ndarray, np.ndarray, dict]:
    random = np.random.default_rng([number, 2 * (half == "report")])
    narrator, level_db = NARRATORS[half][number % 4], LEVELS_DB[number]
    others = [voice for voices in NARRATORS.values() for voice in voices if voice != narrator]
    actors = [line for name in random.choice(others, 3, replace=False) for line in lines_of(name, DIALOGUE, folder)]
    actors = [trimmed(line[: 4 * RATE]) for line in random.permutation(np.array(actors, object))]
    actors.insert(1, trimmed(decode(DATA / "media/friday.mp4")))
    voice, cast = np.zeros((150 * RATE, 1), np.float32), np.zeros((150 * RATE, 1), np.float32)
    narration, dialogue, now = [], [], 1.5

    def place(track: np.ndarray, line: np.ndarray, start: float) -> list[float]:
        track[int(start * RATE) :][: len(line)] += line
        return [start, start + len(line) / RATE]

    for index, line in enumerate(lines_of(narrator, SCRIPT, folder)):
        narration.append(place(voice, line, now))
        if index == 3:
            place(cast, 0.7 * actors.pop()[: len(line) * 2 // 3], now + len(line) / RATE / 4)
        now = narration[-1][1] + random.uniform(0.3, 2.5)
        if index % 2 == 0:
            dialogue.append(place(cast, 1.8 * actors.pop(0), narration[-1][1] + random.uniform(0.3, 1.2)))
            now = dialogue[-1][1] + random.uniform(0.3, 1.2)

    length = int((now + 1) * RATE)
    bed = decode(DATA / BEDS[(number + number // 4 + 3 * (half == "report")) % 4], 2)
    bed = np.resize(np.roll(bed, -random.integers(len(bed)), axis=0), (length, 2))
    film, voice = bed / level(bed) + cast[:length], voice[:length]
    under = np.concatenate([np.arange(int(start * RATE), int(end * RATE)) for start, end in narration])
    voice *= level(film[under]) * 10 ** (level_db / 20)
    gain = 0.9 / np.abs(film + voice).max()
    return film * gain, voice * gain, {"narration": narration, "dialogue": dialogue, "level_db": level_db}


def essays(half: str, folder: Path) -> list[Essay]:
    """Made once, and then read from the folder."""
    folder.mkdir(parents=True, exist_ok=True)
    made = []
    for number in range(len(LEVELS_DB)):
        video, parts = folder / f"{half}-{number}.mp4", folder / f"{half}-{number}.npz"
        if not parts.exists():
            film, voice, truth = mix(half, number, folder)
            picture = ["-f", "lavfi", "-i", f"testsrc2=s=640x360:r=24:d={len(film) / RATE}"]
            sound = ["-f", "f32le", "-ar", str(RATE), "-ac", "2", "-i", "-"]
            coding = ["-c:v", "libx264", "-preset", "ultrafast", "-g", "48", "-c:a", "aac", "-b:a", "160k"]
            command = ["ffmpeg", "-v", "error", "-y", *picture, *sound, *coding, video]
            subprocess.run(command, input=(film + voice).astype(np.float32).tobytes(), check=True)
            np.savez(parts, film=film, voice=voice, truth=json.dumps(truth))
        saved = np.load(parts)
        made.append(Essay(video, saved["film"], saved["voice"], **json.loads(str(saved["truth"]))))
    return made
