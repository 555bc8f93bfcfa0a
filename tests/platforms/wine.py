#!/usr/bin/env python3
"""wine.py INSTALLER LINUX_PROGRAM: installs the Windows package under Wine, and holds its command line against Linux's."""

import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from main_job import FILM, FILMS, PROJECT, Desk, main_job, start

SAMPLES = Path(__file__).resolve().parents[3] / "shared/data"
# Rust needs this function of Windows 10, and Wine 8 lacks it.
PROCESS_PRNG = """
int SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *bytes, unsigned long long count) { return SystemFunction036(bytes, count) & 1; }
"""


def wine(*arguments):
    with tempfile.TemporaryFile() as out:
        code = subprocess.run(["wine", *arguments], stdout=out, stderr=subprocess.DEVNULL).returncode
        out.seek(0)
        return code, out.read().decode(errors="replace")


def install(installer, prefix):
    assert wine("wineboot", "--init")[0] == 0
    wine("winecfg", "-v", "win10")
    stand_in = prefix / "drive_c/windows/system32/bcryptprimitives.dll"
    if not stand_in.exists():
        compile = ["x86_64-w64-mingw32-gcc", "-shared", "-xc", "-", "-ladvapi32", "-o", stand_in]
        subprocess.run(compile, input=PROCESS_PRNG, text=True, check=True)
    # The second time is an upgrade.
    for _ in range(2):
        assert wine(installer, "/S")[0] == 0
    [folder] = prefix.glob("drive_c/users/*/AppData/Local/Programs/Clipwright")
    assert r'clipwright-app.exe" "%1"' in association()
    assert list(prefix.rglob("Clipwright.lnk")) and (folder / "licences/README.txt").exists()
    assert wine(folder / "bin/clipwright-app.exe", "--version")[1].startswith("clipwright-app "), "the window does not load"
    return folder


def association():
    return wine("reg", "query", r"HKCU\Software\Classes\Clipwright.Project", "/s")[1]


def uninstall(folder):
    assert wine(folder / "Uninstall.exe", "/S")[0] == 0
    # It carries on as a copy of itself.
    deadline = time.monotonic() + 60
    while folder.exists() or "%1" in association():
        assert time.monotonic() < deadline, f"left behind: {list(folder.rglob('*'))}"
        time.sleep(0.5)
    assert list(folder.parents[1].glob("clipwright/backups/*")), "the user's backups have to stay"


def difference(one, other, filter, figure):
    command = ["ffmpeg", "-nostdin", "-i", one, "-i", other, "-filter_complex", filter, "-f", "null", "-"]
    return float(re.findall(figure, subprocess.run(command, check=True, capture_output=True, text=True).stderr)[-1])


def same_main_job(windows, linux):
    theirs, ours = main_job(windows), main_job(linux)
    for step in ours:
        assert theirs[step] == ours[step], f"{step}:\n{theirs[step]}\n{ours[step]}"
    # The encoders are of other versions, so the clips are alike and not identical.
    clips = [[desk.folder / "out" / row["media"] for desk in (windows, linux)] for row in ours["export"]]
    picture = min(difference(*pair, "psnr", r"min:(\S+)") for pair in clips)
    subtract = "[1]volume=-1[minus];[0][minus]amix=normalize=0,volumedetect"
    sound = max(difference(*pair, subtract, r"mean_volume: (\S+)") for pair in clips)
    print(f"{len(clips)} clips: no frame below {picture:.1f} dB of Linux's, and the sound differs by at most {sound:.0f} dB")
    assert picture > 38 and sound < -45


def missing_media(desk, project):
    return desk.run("media", "relink", project, "nothing")["still_missing"]


def packet_there_and_back(windows, linux):
    start(linux)
    # Windows allows no file of this name.
    odd = 'aux. Why? A "film": 1.mp4'
    (linux.folder / FILMS / odd).write_bytes((linux.folder / FILM).read_bytes() + b"\0\0\0\x08free")
    linux.run("media", "add", PROJECT, f"{FILMS}/{odd}")
    (linux.folder / FILMS / "odd.csv").write_text('id,question,A,B,answer,video\nodd,Who waits?,He,She,A,"aux. Why? A ""film"": 1.mp4"\n')
    linux.run("import", PROJECT, f"{FILMS}/odd.csv")
    linux.run("packet", PROJECT, "packet", "--for", "Expert", "--to", "edit", "--items", "all")
    shutil.move(linux.folder / "packet", windows.folder)
    # So that nothing is found at the place that it came from.
    (linux.folder / FILMS).rename(linux.folder / "moved")

    packet = "packet/Bench-Expert.clipwright"
    for desk in (windows, linux):
        (desk.folder / "nothing").mkdir()
    assert missing_media(windows, packet) == 0
    assert windows.run("evidence", packet, "seen", "--item", "1", "--as-is")["written"] == 1
    windows.run("review", "mark", packet, "accepted", "1")
    (windows.folder / "Stills").mkdir()
    windows.run("media", "frame", next(Path(windows.folder, "packet").rglob("demo.mp4")).relative_to(windows.folder), 5, "Stills/new.png")
    shutil.move(windows.folder / "Stills", windows.folder / "packet")
    windows.run("media", "add", packet, r"PACKET\Stills\new.png")

    (linux.folder / "moved").rename(linux.folder / FILMS)
    shutil.move(windows.folder / "packet", linux.folder)
    assert missing_media(linux, packet) == 0
    merged = linux.run("merge", PROJECT, packet)
    assert (merged["added"], merged["changed"], merged["conflicts"]) == (1, 1, 0), merged
    # Only the still that was added over there has to be pointed out.
    assert missing_media(linux, PROJECT) == 1
    assert linux.run("media", "relink", PROJECT, "packet")["relinked"] == 1
    assert linux.run("export", PROJECT, "out/", "--format", "jsonl", "--ready-only")["questions"] == 1


def exports_at_once(windows, linux):
    names = [f"{number}.jsonl" for number in range(8)]
    for desk in (windows, linux):
        start(desk)
        (desk.folder / "out").mkdir()
        export = lambda name: desk.run("export", PROJECT, f"out/{name}", "--format", "jsonl", "--ready-only")
        # The first cuts the clips, so that the others all finish together.
        export(names[0])
        with ThreadPoolExecutor(len(names)) as pool:
            list(pool.map(export, names[1:]))
        listed = map(json.loads, (desk.folder / "out/.clipwright-export").read_text(encoding="utf-8").splitlines())
        assert {entry["export"] for entry in listed} == set(names)


def long_paths(windows, linux):
    deep = "/".join(["a folder with a long name" * 3] * 4)
    (windows.folder / deep).mkdir(parents=True)
    windows.run("new", f"{deep}/{PROJECT}", "--demo")
    # Not from the project: an export follows the media's links, which Wine 8 can't do in a long path.
    windows.run("media", "cut", f"{deep}/Bench media/demo.mp4", 0, 5, f"{deep}/cut.mp4")
    assert windows.run("media", "info", f"{deep}/cut.mp4")["frames"] == 6
    windows.run("copy", f"{deep}/{PROJECT}", f"{deep}/copy.clipwright")


def same_samples(windows, linux):
    if not SAMPLES.exists():
        return print(f"SKIPPED: there is no {SAMPLES}")
    results = []
    for desk in (windows, linux):
        (desk.folder / "data").symlink_to(SAMPLES)
        found = {}
        for name in sorted(file.name for file in (SAMPLES / "media").iterdir() if file.suffix not in (".json", ".wav")):
            info = desk.run("media", "info", f"data/media/{name}")
            middle = info["frames"] // 2
            desk.run("media", "frame", f"data/media/{name}", middle, f"{name}.png")
            desk.run("media", "cut", f"data/media/{name}", middle, min(middle + 5, info["frames"] - 1), f"{name}.mp4")
            found[name] = [info[fact] for fact in ("frames", "width", "height", "duration_ms", "has_sound")]
        desk.run("new", PROJECT)
        desk.run("import", PROJECT, "data/shotbench/original.tsv")
        desk.run("taxonomy", "import", PROJECT, "data/shotbench/category.json")
        found["refine"] = desk.run("refine", PROJECT, "--policy", "paper", exits=(0, 1))
        found["score"] = desk.run("score", f"data/shotbench/predictions/{min(os.listdir(SAMPLES / 'shotbench/predictions'))}")
        results.append(found)
    different = {name: (results[0][name], ours) for name, ours in results[1].items() if results[0][name] != ours}
    assert not different, different
    frames = [difference(frame, linux.folder / frame.name, "psnr", r"min:(\S+)") for frame in windows.folder.glob("*.png")]
    # Tone mapping rounds a few pixels otherwise. A decoder that skips a step gives about 35.
    assert len(frames) == len(found) - 2 and min(frames) > 80, frames
    print(f"{len(frames)} sample videos give the same frame; refining ShotBench changes {found['refine']['changed']} items on both")


installer, linux_program = map(os.path.abspath, sys.argv[1:3])
with tempfile.TemporaryDirectory() as scratch:
    prefix = Path(scratch, "wine")
    # Otherwise Wine would offer to download Mono and Gecko, and add to the desktop's menus.
    os.environ |= {"WINEPREFIX": str(prefix), "WINEDEBUG": "-all", "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe=", "LC_ALL": "C.UTF-8"}
    prefix.mkdir()
    subprocess.run(["wineserver", "--persistent"], check=True)
    try:
        folder = install(installer, prefix)
        for check in [same_main_job, packet_there_and_back, exports_at_once, long_paths, same_samples]:
            print(f"== {check.__name__}", flush=True)
            windows = Desk(["wine", folder / "bin/clipwright.exe"], prefix / "drive_c" / check.__name__)
            check(windows, Desk([linux_program], Path(scratch, check.__name__)))
        uninstall(folder)
    finally:
        subprocess.run(["wineserver", "--kill"])
