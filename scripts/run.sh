#!/usr/bin/env bash
# Sets up, builds, and opens the window: on the demo, or on the project or video that is named.
# With no display, it does the main job on the command line.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin

"$root/scripts/setup.sh"
echo "Building Clipwright. The first time takes up to 20 minutes on two cores."
cargo build --manifest-path "$root/Cargo.toml" --release --locked

programs=${CARGO_TARGET_DIR:-$root/target}/release
if [ -n "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then exec "$programs/clipwright-app" "${1:---demo}"; fi

echo "There is no display, so the command line refines and exports the demo."
results=$(mktemp -d "$programs/../demo-XXXX")
results=$(cd "$results" && pwd)
"$programs/clipwright" new "$results/Demo.clipwright" --demo
# 1 says that some items still need a person.
"$programs/clipwright" refine "$results/Demo.clipwright" || [ $? -eq 1 ]
"$programs/clipwright" export "$results/Demo.clipwright" "$results/demo.jsonl" --format jsonl
echo "The project, the benchmark and its clips are in $results. On a desktop, run: $programs/clipwright-app --demo"
