#!/usr/bin/env bash
# Writes the TypeScript bindings of the window's commands, to ui/src/backend/bindings.ts or the file named.
set -euo pipefail
cd "$(dirname "$0")/.."
# With a test, the libraries get the features that `cargo test` gives them, and are not built twice.
cargo build --quiet --workspace --bins --test cli
"${CARGO_TARGET_DIR:-target}/debug/clipwright-app" --write-bindings "${1:-ui/src/backend/bindings.ts}"
