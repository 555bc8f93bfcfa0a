"""Gathers the licence of everything in a package, and stops at one that is not known to allow shipping it."""

import json
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]

# None of these binds the program that it is shipped with. The LGPL's libraries stay files that anyone can swap.
ALLOWED = set(
    """0BSD Apache-2.0 BSD-2-Clause BSD-3-Clause bzip2-1.0.6 CC0-1.0 CDLA-Permissive-2.0 FTL HPND IJG ISC LGPL-2.1-or-later
    Libpng libtiff MIT MPL-2.0 OFL-1.1 Unicode-3.0 Zlib""".split()
)
LGPL = "LGPL-2.1-or-later"

# How a file's name starts: its project, its licence, and a Debian package with its notices. The wheels have none.
LIBRARIES = {
    "(gst)?vpx": ("libvpx", "BSD-3-Clause", "libvpx-dev"),
    "gstdav1d": ("gst-plugins-rs", "MIT OR Apache-2.0", None),
    "gst": ("GStreamer", LGPL, "libgstreamer1.0-0 gstreamer1.0-plugins-base gstreamer1.0-plugins-good "
            "gstreamer1.0-plugins-bad gstreamer1.0-plugins-ugly gstreamer1.0-libav"),
    "av|sw": ("FFmpeg, built without its GPL parts", LGPL, "libavcodec-dev"),
    "glib|gio|gobject|gmodule": ("GLib", LGPL, "libglib2.0-dev"),
    "gdk_pixbuf": ("GdkPixbuf", LGPL, "libgdk-pixbuf-2.0-0"),
    "intl": ("proxy-libintl", LGPL, None),
    "pango": ("Pango", LGPL, "libpango-1.0-0"),
    "cairo": ("cairo", LGPL, "libcairo2"),
    "fribidi": ("FriBidi", LGPL, "libfribidi0"),
    "rsvg": ("librsvg", LGPL, "librsvg2-2"),
    "mpg123": ("mpg123", LGPL, "libmpg123-dev"),
    "pcre2": ("PCRE2", "BSD-3-Clause", "libpcre2-8-0"),
    "ffi": ("libffi", "MIT", "libffi8"),
    "z[-.]": ("zlib", "Zlib", "zlib1g"),
    "bz2": ("bzip2", "bzip2-1.0.6", "libbz2-1.0"),
    "harfbuzz": ("HarfBuzz", "MIT", "libharfbuzz0b"),
    "freetype": ("FreeType", "FTL", "libfreetype6"),
    "fontconfig": ("Fontconfig", "HPND", "libfontconfig1"),
    "png": ("libpng", "Libpng", "libpng-dev"),
    "jpeg": ("libjpeg-turbo", "IJG AND BSD-3-Clause AND Zlib", "libjpeg62-turbo"),
    "tiff": ("LibTIFF", "libtiff", "libtiff6"),
    "expat": ("Expat", "MIT", "libexpat1"),
    "xml2": ("libxml2", "MIT", "libxml2"),
    "pixman": ("pixman", "MIT", "libpixman-1-0"),
    "orc": ("Orc", "BSD-2-Clause AND BSD-3-Clause", "liborc-0.4-dev"),
    "ogg": ("libogg", "BSD-3-Clause", "libogg0"),
    "vorbis": ("libvorbis", "BSD-3-Clause", "libvorbis0a"),
    "theora": ("libtheora", "BSD-3-Clause", "libtheora-dev"),
    "opus": ("Opus", "BSD-3-Clause", "libopus0"),
    "flac": ("libFLAC", "BSD-3-Clause", "libflac-dev"),
    "dav1d": ("dav1d", "BSD-2-Clause", "libdav1d-dev"),
    "openh264": ("OpenH264", "BSD-2-Clause", "libopenh264-dev"),
}
# Microsoft's, under terms of their own. docs/installing.md says what those ask of whoever publishes the package.
MICROSOFT = "vcruntime|msvcp"


def output(*command: str | Path, folder: Path = ROOT) -> str:
    return subprocess.run(command, cwd=folder, check=True, stdout=subprocess.PIPE, text=True).stdout


def is_allowed(expression: str) -> bool:
    """Of an SPDX expression, in which AND binds closer than OR."""
    while inner := re.search(r"\(([^()]*)\)", expression):
        expression = expression.replace(inner[0], "MIT" if is_allowed(inner[1]) else "none")
    choices = re.split(r" OR |/", expression)
    return any(all(part.strip() in ALLOWED for part in choice.split(" AND ")) for choice in choices)


def heading(name: str, licence: str | None) -> str:
    if not is_allowed(licence or ""):
        raise SystemExit(f"{name} has the licence {licence}, which is not known to allow shipping it with Clipwright.")
    return f"{name}: {licence}"


def notices(name: str, licence: str | None, folder: Path, about: str) -> str:
    files = (file for file in sorted(folder.rglob("*")) if re.match("licen[cs]e|copying|copyright|notice", file.name, re.I))
    texts = [file.read_text(errors="replace") for file in files if file.is_file() and file.suffix not in (".rs", ".js", ".mjs", ".map")]
    return "\n\n".join(["=" * 100, heading(name, licence), about, *dict.fromkeys(texts)])


def of_crates(target: str) -> str:
    found = json.loads(output("cargo", "metadata", "--locked", "--format-version", "1", "--filter-platform", target))
    linked = output("cargo", "tree", "--locked", "--target", target, "--edges", "normal,no-proc-macro", "--prefix", "none")
    names = {" ".join(line.split()[:2]) for line in linked.splitlines()}
    return "\n".join(
        notices(name, crate["license"], Path(crate["manifest_path"]).parent,
                f"By {', '.join(crate['authors']) or 'its contributors'}. Source: {crate['repository']}")
        for crate in found["packages"]
        if crate["source"] and (name := f"{crate['name']} v{crate['version']}") in names
    )


def of_page() -> str:
    packages = json.loads((ROOT / "ui/package-lock.json").read_text())["packages"]
    return "\n".join(
        notices(f"{place.removeprefix('node_modules/')} {package['version']}", package.get("license"), ROOT / "ui" / place, "")
        for place, package in packages.items()
        if place and not package.get("dev")
    )


def from_debian(package: str) -> str:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        output("apt-get", "download", "-qq", "-o", "APT::Sandbox::User=root", package, folder=folder)
        output("dpkg-deb", "--extract", *folder.glob("*.deb"), folder)
        return (folder / "usr/share/doc" / package / "copyright").read_text(errors="replace")


def of_libraries(files: list[str], to: Path) -> str:
    """Writes each project's notices, and gives the list of them."""
    projects: dict[str, list[str]] = {}
    for file in sorted(files):
        start = next((start for start in [*LIBRARIES, MICROSOFT] if re.match(f"(lib)?({start})", file, re.I)), None)
        if start is None:
            raise SystemExit(f"The licence of {file} is not known. Find it out, and list it in {__file__}.")
        projects.setdefault(start, []).append(file)
    lines = []
    for start, own in projects.items():
        if start == MICROSOFT:
            lines.append(f"The Visual C++ runtime: Microsoft's terms for distributable code\n    {' '.join(own)}")
            continue
        name, licence, packages = LIBRARIES[start]
        lines.append(f"{heading(name, licence)}\n    {' '.join(own)}")
        if packages:
            (to / f"{name.split(',')[0]}.txt").write_text("\n\n".join(map(from_debian, packages.split())))
    return "\n".join(lines)


def of_programs(target: str, to: Path) -> None:
    """What is compiled into the two programs."""
    (to / "texts").mkdir(parents=True)
    (to / "Rust crates.txt").write_text(of_crates(target))
    (to / "The page.txt").write_text(of_page())
    rust = Path(output("rustc", "--print", "sysroot").strip()) / "share/doc/rust"
    shutil.copy(rust / "COPYRIGHT-library.html", to / "Rust.html")
    # For the notices that only name their licence.
    shutil.copy(rust / "licenses/MIT.txt", to / "texts")
    for name in ["Apache-2.0", "BSD", "CC0-1.0", "GPL-2", "LGPL-2", "LGPL-2.1", "MPL-2.0"]:
        shutil.copy(f"/usr/share/common-licenses/{name}", to / "texts" / f"{name}.txt")
