#!/usr/bin/env bash
# Sets up, builds, and opens the window: on the demo, or on the project or video that is named.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin

"$root/scripts/setup.sh"
echo "Building Clipwright. The first time takes about ten minutes."
cargo build --manifest-path "$root/Cargo.toml" --release --locked

window=${CARGO_TARGET_DIR:-$root/target}/release/clipwright-app
if [ -z "${DISPLAY:-}${WAYLAND_DISPLAY:-}" ]; then
  echo "Built, but there is no display to show the window on. On a desktop, run: $window --demo" >&2
  exit 2
fi
exec "$window" "${1:---demo}"
