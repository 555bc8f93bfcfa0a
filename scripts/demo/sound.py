"""The soundtrack: the narrator over synthesized sea, chords, a bell and a match."""

from dataclasses import dataclass

import exteriors
import interiors
import numpy as np
import portrait
from film import SECONDS, SHOTS, cut_to
from huggingface_hub import hf_hub_download
from numpy.typing import NDArray
from piper import PiperVoice, SynthesisConfig

RATE = 22050  # the voice's own
VOICE = "en/en_US/ljspeech/medium/en_US-ljspeech-medium.onnx"
# One chord a shot, as MIDI notes.
CHORDS = [
    (50, 57, 66, 69),
    (55, 62, 66, 71),
    (47, 54, 62),
    (55, 62, 69, 71),
    (52, 59, 67),
    (57, 61, 64, 69),
    (50, 57, 64, 66),
]

Samples = NDArray[np.float64]


@dataclass(frozen=True)
class Cue:
    start: float
    end: float
    text: str


def _clock(seconds: float) -> Samples:
    return np.arange(round(seconds * RATE), dtype=np.float64) / RATE


def _add(track: Samples, at: float, sound: Samples) -> None:
    room = track[round(at * RATE) :][: len(sound)]
    room += sound[: len(room)]


def _noise(seconds: float, low: float, high: float) -> Samples:
    """Noise of unit level, mostly between two frequencies."""
    white = np.random.default_rng(1).standard_normal(round(seconds * RATE))
    hertz = np.fft.rfftfreq(len(white), 1 / RATE)
    band = hertz / (hertz + low) / (1 + (hertz / high) ** 2)
    noise = np.fft.irfft(np.fft.rfft(white) * band, len(white))
    return np.asarray(noise / noise.std())


def _ring(hertz: float, partials: dict[float, float], seconds: float) -> Samples:
    """Something struck; `partials` gives each overtone's ratio and level."""
    t = _clock(seconds)
    tone = np.zeros_like(t)
    for ratio, level in partials.items():
        tone += level * np.sin(2 * np.pi * hertz * ratio * t) * np.exp(-t * (4 + ratio) / seconds)
    tone *= np.minimum(1, t / 0.004) * np.minimum(1, seconds - t)
    return tone


def _ambience() -> Samples:
    t = _clock(SECONDS)
    indoors = (t >= cut_to(portrait.keeper)) & (t < cut_to(exteriors.jetty))
    indoors |= (t >= cut_to(interiors.candle)) & (t < cut_to(exteriors.night))
    sea = np.where(indoors, 0.004 * _noise(SECONDS, 60, 260), 0.008 * _noise(SECONDS, 120, 1100))
    track: Samples = sea * (0.7 + 0.3 * np.sin(t * 1.3))
    for shot, chord in zip(SHOTS, CHORDS, strict=True):
        for i, note in enumerate(chord):
            string = _ring(440 * 2 ** ((note - 69) / 12), {1: 1, 2: 0.3, 3: 0.1}, 7)
            _add(track, cut_to(shot.paint) + i * 0.22, 0.014 * string)
    bell = _ring(880, {0.5: 0.3, 1: 1, 1.19: 0.5, 1.5: 0.3, 2: 0.6, 2.66: 0.3, 4.1: 0.15}, 2.6)
    for delay in (0, 0.4):
        _add(track, cut_to(portrait.keeper) + portrait.BELL_AT + delay, 0.09 * bell)
    flare = _noise(0.6, 1500, 4000) * np.exp(-_clock(0.6) * 9)
    _add(track, cut_to(interiors.candle), 0.05 * flare)
    track *= np.clip(np.minimum(t / 0.2, (SECONDS - t) / 1.2), 0, 1)
    return track


def _say(voice: PiperVoice, text: str) -> Samples:
    """The speech alone, without the silence around it."""
    chunks = voice.synthesize(
        text, SynthesisConfig(length_scale=1.06, noise_scale=0.5, noise_w_scale=0)
    )
    speech = np.concatenate([chunk.audio_float_array for chunk in chunks]).astype(np.float64)
    audible = np.flatnonzero(np.abs(speech) > 0.01)
    speech = speech[max(0, audible[0] - 200) : audible[-1] + 400]
    return np.asarray(speech * 0.085 / speech.std())


def soundtrack() -> tuple[Samples, list[Cue]]:
    """The mix, and when each line is heard in it."""
    model, config = (hf_hub_download("rhasspy/piper-voices", VOICE + end) for end in ("", ".json"))
    voice = PiperVoice.load(model, config)
    track = _ambience()
    cues: list[Cue] = []
    for shot in SHOTS:
        for line in shot.lines:
            speech = _say(voice, line.respelled or line.text)
            start = cut_to(shot.paint) + line.at
            if cues and start < cues[-1].end:
                raise ValueError(f"{cues[-1].text!r} runs into {line.text!r}: move one in film.py")
            _add(track, start, speech)
            cues.append(Cue(start, start + len(speech) / RATE, line.text))
    return 0.7 * np.tanh(track / 0.7), cues  # rounds off the few peaks that would clip
