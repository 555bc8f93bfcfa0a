"""The part of GStreamer that goes with Clipwright on Windows and macOS, from the GStreamer project's own wheels."""

import re
import shutil
import subprocess
import sys
import zipfile
from dataclasses import dataclass
from pathlib import Path

VERSION = "1.28.7"
# The wheels with GPL plugins, x264 among them, are left out.
WHEELS = ["libs", "plugins", "plugins-libs", "plugins-restricted"]

PLUGINS = """
    coreelements typefindfunctions app playback audioconvert audioresample videoconvertscale volume autodetect audiofx debug
    isomp4 matroska mpegtsdemux mpegpsdemux avi flv asf mxf ogg wavparse aiff id3demux apetag
    videoparsersbad ivfparse audioparsers
    libav vpx dav1d theora opus vorbis flac mpg123 alaw mulaw dvdlpcmdec
    openh264 jpeg png rsvg wavenc
""".split()

# What the programs link with, as pkg-config calls it and as its file is called.
LINKED = {
    **{name: name for name in ["glib-2.0", "gobject-2.0", "gio-2.0", "gstreamer-1.0", "cairo", "cairo-gobject"]},
    **{f"gstreamer-{part}-1.0": f"gst{part}-1.0" for part in ["base", "app", "audio", "video", "pbutils"]},
    **{name: f"{name}-1.0" for name in ["pango", "pangocairo"]},
}


@dataclass
class System:
    target: str
    wheel_platform: str
    wheels: list[str]
    sound_plugins: list[str]
    prefix: str
    suffix: str
    library_folder: str
    lister: list[str]
    needs: str


SYSTEMS = {
    "windows": System(
        "x86_64-pc-windows-gnu", "win_amd64", [*WHEELS, "ext-runtime"], ["wasapi2", "wasapi"],
        "", ".dll", "bin", ["x86_64-w64-mingw32-objdump", "-p"], r"DLL Name: (\S+)",
    ),
    "macos": System(
        "aarch64-apple-darwin", "macosx_11_0_arm64", WHEELS, ["osxaudio"],
        "lib", ".dylib", "lib", ["llvm-objdump", "--macho", "--dylibs-used"], r"@rpath/(\S+)",
    ),
}


def unpack(system: System, downloads: Path) -> dict[str, Path]:
    """Every library of the wheels, by its name in lower case."""
    wanted = [f"gstreamer-{wheel}=={VERSION}" for wheel in system.wheels]
    options = ["--quiet", "--no-deps", "--only-binary", ":all:", "--platform", system.wheel_platform]
    subprocess.run([sys.executable, "-m", "pip", "download", *options, "--dest", downloads, *wanted], check=True)
    for wheel in downloads.glob(f"*-{VERSION}-*.whl"):
        zipfile.ZipFile(wheel).extractall(downloads / VERSION)
    return {file.name.lower(): file for file in sorted((downloads / VERSION).rglob(f"*{system.suffix}"))}


def stage(system: System, work: Path, to: Path) -> list[str]:
    """Lays out the plugins where GStreamer looks, with all that they load, and names those files.

    Also leaves pkg-config's files in `work`, since the wheels have none.
    """
    files = unpack(system, work / "wheels")
    libraries, plugins = to / system.library_folder, to / "lib" / "gstreamer-1.0"
    taken: list[str] = []

    def take(name: str, folder: Path) -> None:
        if name in taken:
            return
        taken.append(name)
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(files[name], folder)
        listing = subprocess.run([*system.lister, files[name]], check=True, capture_output=True).stdout
        for needed in re.findall(system.needs, listing.decode(errors="replace")):
            # The others are the system's.
            if needed.lower() in files:
                take(needed.lower(), libraries)

    for plugin in PLUGINS + system.sound_plugins:
        take(f"{system.prefix}gst{plugin}{system.suffix}", plugins)
    (work / "pkgconfig").mkdir(exist_ok=True)
    for package, library in LINKED.items():
        [name] = [name for name in files if re.fullmatch(rf"{system.prefix}{re.escape(library)}[-.]\d\{system.suffix}", name)]
        take(name, libraries)
        flags = f"-L${{pcfiledir}}/../{libraries.relative_to(work)} -l{Path(name).stem.removeprefix(system.prefix)}"
        # The crates only ask for a lowest version.
        (work / "pkgconfig" / f"{package}.pc").write_text(f"Name: {package}\nDescription:\nVersion: 99\nLibs: {flags}\n")
    return taken
