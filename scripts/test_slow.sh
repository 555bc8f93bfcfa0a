#!/usr/bin/env bash
# The checks that take too long for scripts/test.sh. Run that first: it installs what these need.
set -euo pipefail
cd "$(dirname "$0")/.."
cargo build --quiet --workspace --bins --test cli
node --test --test-concurrency=1 --test-reporter=spec tests/window/slow/*.test.mjs
