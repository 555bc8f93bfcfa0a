#!/usr/bin/env python3
"""stage.py windows|macos|linux WORK: fills WORK/stage with all of a package but the two programs. It runs on Debian."""

import shutil
import sys
from pathlib import Path

import gstreamer
import licences

LIBRARIES_PREFACE = """Clipwright comes with these libraries, unchanged, from the GStreamer project's release {version}.
Their source, and the recipes that built them, are in cerbero-{version}.tar.xz at
https://gstreamer.freedesktop.org/data/pkg/src/{version}/. You may replace any of them with your own build, and
study Clipwright as far as it takes to debug that.

The notices beside this file are those that Debian collects for the same projects. They also cover parts and tools
that are not here. This software is based in part on the work of the FreeType Team and of the Independent JPEG Group.

"""
WEBVIEW_LOADER = """
The WebView2 loader, copyright Microsoft Corporation: BSD-3-Clause
    WebView2Loader.dll
"""

name, work = sys.argv[1], Path(sys.argv[2]).resolve()
stage = work / "stage"
shutil.rmtree(stage, ignore_errors=True)
notices = stage / "licences"
system = gstreamer.SYSTEMS.get(name)
licences.of_programs(system.target if system else "host-tuple", notices)
shutil.copytree(licences.ROOT / "docs", stage / "manual/docs")
for page in ["README.md", "CHANGELOG.md"]:
    shutil.copy(licences.ROOT / page, stage / "manual")
if system:
    listed = licences.of_libraries(gstreamer.stage(system, work, stage), notices)
    if name == "windows":
        listed += WEBVIEW_LOADER
        (notices / "MinGW-w64.txt").write_text(licences.from_debian("mingw-w64-common"))
    (notices / "README.txt").write_text(LIBRARIES_PREFACE.format(version=gstreamer.VERSION) + listed)
