#!/usr/bin/env bash
# Sets up, then runs every check and test.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin

step() { printf '\n== %s (at %d s)\n' "$1" "$SECONDS"; }

step "Set-up"
scripts/setup.sh --tests

step "rustfmt, tsc and Biome"
cargo fmt --all --check
rustfmt --edition 2024 --check tests/fuzz/main.rs
npm --prefix ui run --silent check

step "The UI's unit tests"
npm --prefix ui run --silent test

step "Clippy"
cargo clippy --locked --workspace --all-targets -- -D warnings

step "Rust tests"
cargo test --locked --workspace

step "The harnesses load our exports"
scripts/harnesses.sh loaders

step "Generated bindings"
fresh=$(mktemp --suffix .ts)
trap 'rm -f "$fresh"' EXIT
scripts/bindings.sh "$fresh"
diff -u ui/src/backend/bindings.ts "$fresh" || {
  echo "The bindings are out of date. Run scripts/bindings.sh." >&2
  exit 1
}

step "The real window"
node --test --test-concurrency=1 --test-reporter=spec tests/window/*.test.mjs

step "All passed"
