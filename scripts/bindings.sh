#!/usr/bin/env bash
# Writes the TypeScript bindings of the window's commands, to ui/src/backend/bindings.ts or the file named.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --quiet --workspace --bins
"${CARGO_TARGET_DIR:-target}/debug/clipwright-app" --write-bindings "${1:-ui/src/backend/bindings.ts}"
