#!/usr/bin/env bash
# Runs the window as a client of a Wayland compositor: the main job, then other layouts and input methods.
# Other files of window tests can be named instead. It builds the programs unless CLIPWRIGHT_BIN says where they are.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin

scripts/setup.sh --tests
scripts/setup.sh --also sway wl-clipboard fcitx5 fcitx5-modules fcitx5-frontend-gtk3 fcitx5-anthy fcitx5-hangul
[ -n "${CLIPWRIGHT_BIN:-}" ] || cargo build --locked

[ $# -gt 0 ] || set -- tests/window/main-job.test.mjs tests/window/wayland/*.test.mjs
# With CI set, missing sample data fails the main job's test, which would otherwise be skipped.
CI=1 CLIPWRIGHT_WAYLAND=1 node --test --test-concurrency=1 --test-reporter=spec "$@"
