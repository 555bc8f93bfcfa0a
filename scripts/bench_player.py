#!/usr/bin/env python3
"""Measures what key_latency.py doesn't: starts, shots, a two-hour file, memory, idleness, reverse play and sound.

    scripts/bench_player.py [start] [shots] [long] [clips] [motion] [sound]

Needs a release build, ../shared, and: apt-get install xvfb ffmpeg mpv pulseaudio; pip install
python-xlib numpy. It uses key_latency.py's test video, in which each frame shows its number as a barcode.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[1]
sys.dont_write_bytecode = True
sys.path.insert(0, str(ROOT.parent / "shared/tools"))
from key_latency import FOOTAGE, FPS, Screen, make_video, memory_mb, running, seek_by_keys  # noqa: E402

CLI, WINDOW = (str(ROOT / "target/release" / name) for name in ("clipwright", "clipwright-app"))
MPV = ["mpv", "--no-config", "--pause", "--vo=x11", "--profile=sw-fast", "--no-osc", "--geometry=960x540"]
FFMPEG = ["ffmpeg", "-v", "error", "-y"]


def seconds(command):
    start = time.perf_counter()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return time.perf_counter() - start


@contextmanager
def showing(command, folder, env=None, first_keys=()):
    """Gives the screen, the process, and the seconds to the first picture."""
    xvfb = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "1600x900x24"]
    with running(xvfb, stdout=subprocess.PIPE) as server, tempfile.TemporaryDirectory(dir=folder) as home:
        name = ":" + server.stdout.readline().decode().strip()
        registry = next((Path.home() / ".cache/gstreamer-1.0").glob("registry.*"), Path(folder) / "registry")
        homes = {f"XDG_{kind}_HOME": home for kind in ("DATA", "CACHE", "CONFIG")}
        env = os.environ | homes | {"DISPLAY": name, "GST_REGISTRY": str(registry)} | (env or {})
        screen, start = Screen(name), time.perf_counter()
        with running(command, env=env, stdout=subprocess.DEVNULL) as player:
            if first_keys:
                time.sleep(5)
                screen.focus()
                screen.press(*first_keys)
            while not screen.find_barcode():
                if time.perf_counter() - start > 60:
                    raise SystemExit(f"{command[0]} never showed the video")
                time.sleep(0.03)
            opened = time.perf_counter() - start
            screen.focus()
            yield screen, player, opened


def cpu_seconds(session):
    ticks = 0
    for stat in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = stat.read_text().rpartition(")")[2].split()
        except OSError:
            continue
        ticks += int(fields[11]) + int(fields[12]) if int(fields[3]) == session else 0
    return ticks / os.sysconf("SC_CLK_TCK")


def shots(_):
    for video in (FOOTAGE, make_video()):
        scdet = [*FFMPEG, "-i", video, "-an", "-vf", "scdet", "-f", "null", "-"]
        runs = [(seconds([CLI, "media", "shots", video]), seconds(scdet)) for _ in range(5)]
        ours, theirs = map(statistics.median, zip(*runs))
        print(f"shots, {video.name}: {ours:.2f} s; scdet {theirs:.2f} s; ratio {ours / theirs:.2f}")


def start(folder):
    """A first start has no settings and no cache, not even GStreamer's list of its plugins."""
    runs = []
    for run in range(7):
        home = {f"XDG_{kind}_HOME": f"{folder}/{run}" for kind in ("DATA", "CACHE", "CONFIG")}
        runs.append([])
        for command in ([WINDOW], [WINDOW], MPV):
            with showing([*command, make_video()], folder, home | {"GST_REGISTRY": f"{folder}/{run}.bin"}) as (_, _, opened):
                runs[-1].append(opened)
    first, later, theirs = map(statistics.median, zip(*runs))
    print(f"first start {first:.2f} s ({first / theirs:.1f}x); later {later:.2f} s ({later / theirs:.1f}x); mpv {theirs:.2f} s")


def long(folder):
    """The barcode starts again every 1,500 frames."""
    for container in ("mp4", "mkv"):
        video = f"{folder}/long.{container}"
        subprocess.run([*FFMPEG, "-stream_loop", "115", "-i", make_video(), "-c", "copy", video], check=True)
        with showing([*MPV, video], folder) as (_, _, theirs):
            pass
        with showing([WINDOW, video], folder) as (screen, player, opened):
            screen.press("period")
            step = screen.ms_until(1)
            seek_by_keys(screen, 1500 * 110 + 77)
            start = time.perf_counter()
            while screen.frame() != 77 and time.perf_counter() - start < 120:
                time.sleep(0.01)
            print(f"two hours, {container}, {os.path.getsize(video) / 1e9:.1f} GB: first picture {opened:.2f} s", end="")
            print(f" (mpv {theirs:.2f} s); first step {step:.0f} ms; minute 115 after {time.perf_counter() - start:.1f} s more")
            memory = []
            for jump in range(40 if container == "mp4" else 0):
                seek_by_keys(screen, jump * 4201)
                screen.press("j" if jump % 2 else "l")
                time.sleep(2)
                memory.append(memory_mb(player.pid))
            if memory:
                print("  MB, most in each 10 of 40 jumps and plays:", *(f"{max(memory[at:at + 10]):.0f}" for at in range(0, 40, 10)))
        os.remove(video)


def until(condition, what):
    start = time.perf_counter()
    while not condition():
        if time.perf_counter() - start > 30:
            raise SystemExit(f"{what} never came")
        time.sleep(0.1)


def shows_player(screen):
    """A row of thumbnails passes for one wide barcode, but has magenta in its middle too."""
    if not screen.find_barcode() or screen.width < 800:
        return False
    blue, green, red, _ = screen.pixels(screen.left + screen.width // 6, screen.row, screen.width // 2, 1)[0].T
    return not ((red > 190) & (blue > 190) & (green < 80)).any()


def clips(folder):
    project, media = f"{folder}/clips.clipwright", Path(folder) / "clips"
    media.mkdir()
    for clip in range(51):
        copy = ["-i", make_video(), "-f", "lavfi", "-i", "sine", "-t", "12", "-c:v", "copy", "-metadata", f"title={clip}"]
        subprocess.run([*FFMPEG, *copy, media / f"{clip:02}.mp4"], check=True)
    seconds([CLI, "new", project])
    seconds([CLI, "media", "add", project, media])
    with showing([WINDOW, project], folder, first_keys=["Return"]) as (screen, player, _):
        until(lambda: shows_player(screen), "the first clip")
        memory = []
        for _ in range(50):
            screen.press("Control_L", "1")
            until(lambda: not shows_player(screen), "the Library")
            screen.press("Right")
            time.sleep(0.2)
            screen.press("Return")
            until(lambda: shows_player(screen) and screen.frame() == 0, "the next clip")
            screen.press("space")
            until(lambda: 24 < screen.frame() < 280, "a second of playing")
            memory.append(memory_mb(player.pid))
        print("MB, most in each 10 of 50 changes of clip:", *(f"{max(memory[at:at + 10]):.0f}" for at in range(0, 50, 10)))
        screen.press("space")
        time.sleep(15)
        before = cpu_seconds(player.pid)
        time.sleep(10)
        print(f"idle: {cpu_seconds(player.pid) - before:.2f} s of processor time in 10 s")


def motion(folder):
    with showing([WINDOW, make_video()], folder) as (screen, _, _):
        for name, keys, rate in (("reverse", "j", -1), ("reverse 2x", "jj", -2), ("2x", "ll", 2), ("4x", "lll", 4)):
            seek_by_keys(screen, 1400 if rate < 0 else 100)
            time.sleep(2)
            for key in keys:
                screen.press(key)
            screen.watch(1)
            first = screen.frame()
            seen = screen.watch(10)
            covered = abs(screen.frame() - first)
            screen.press("k")
            print(f"{name}: ran at {covered / 10 / FPS:.2f}x, showing {len(seen) / 10:.1f} frames a second")


def sound(folder):
    """A private PulseAudio plays into nothing, and its monitor is heard while the barcode is watched."""
    video, rate = f"{folder}/beeps.mp4", 48000
    beeps = f"aevalsrc='0.8*sin(2*PI*1000*t)*lt(mod(t,{24 / FPS}),0.2)':s={rate}"
    subprocess.run([*FFMPEG, "-i", make_video(), "-f", "lavfi", "-i", beeps, "-c:v", "copy", "-t", "62", video], check=True)
    env = {"PULSE_SERVER": f"unix:{folder}/socket", "HOME": folder, "XDG_RUNTIME_DIR": folder}
    modules = ["-L", f"module-native-protocol-unix socket={folder}/socket auth-anonymous=1", "-L", "module-null-sink norewinds=1"]
    listen = ["parec", "-d", "@DEFAULT_MONITOR@", "--raw", "--format=s16le", "--channels=1", f"--rate={rate}", "--latency-msec=5"]
    with running(["pulseaudio", "-n", "--exit-idle-time=-1", *modules], env=os.environ | env):
        time.sleep(3)
        if subprocess.run(["pactl", "info"], env=os.environ | env, capture_output=True).returncode:
            raise SystemExit("the private PulseAudio takes no connections, so sound can't be measured here")
        with running(listen, env=os.environ | env, stdout=subprocess.PIPE) as ear, showing([WINDOW, video], folder, env) as (screen, _, _):
            heard = []

            def hear():
                while chunk := ear.stdout.read(480):
                    heard.append((time.perf_counter(), np.frombuffer(chunk, np.int16)))

            threading.Thread(target=hear, daemon=True).start()
            for speed, keys, length in ((1, [], 20), (2, ["bracketright"] * 3, 8), (0.5, ["bracketleft"] * 5, 10)):
                seek_by_keys(screen, 10)
                time.sleep(1.5)
                for key in keys:
                    screen.press(key)
                heard.clear()
                screen.press("space")
                shown, end = {}, time.perf_counter() + length
                while time.perf_counter() < end:
                    shown.setdefault(screen.frame(), time.perf_counter())
                    time.sleep(0.002)
                screen.press("space")
                chunks = list(heard)
                loud = [at for at, chunk in chunks if np.abs(chunk.astype(int)).max() > 8000]
                onsets = [at for at, before in zip(loud, [0, *loud]) if at - before > 0.2]
                late = [1000 * min((at - onset for onset in onsets), key=abs) for frame, at in shown.items() if frame % 24 == 0 and at < end - 0.2]
                samples = np.concatenate([chunk for _, chunk in chunks])
                pitch = np.abs(np.fft.rfft(samples)).argmax() * rate / len(samples)
                print(f"sound at {speed}x: picture {statistics.median(late):+.0f} ms after it", end="")
                print(f" (first beep {late[0]:+.0f}; then {min(late[1:]):+.0f} to {max(late[1:]):+.0f}, {len(late)} beeps); 1000 Hz heard as {pitch:.0f} Hz")


if __name__ == "__main__":
    benchmarks = {function.__name__: function for function in (start, shots, long, clips, motion, sound)}
    for name in sys.argv[1:] or benchmarks:
        with tempfile.TemporaryDirectory() as scratch:
            benchmarks[name](scratch)
