#!/usr/bin/env bash
# Fuzzes one reader with libFuzzer: scripts/fuzz.sh READER [SECONDS] [SAMPLE FILE...]
# READER is srt, vtt, ass, sbv, tsv, stamped, json, xml, text, benchmark or run.
# An input that takes five seconds counts as a hang.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
reader=${1:?name a reader} seconds=${2:-600}
host=$(rustc -vV | sed -n 's/^host: //p')
work=$root/target/fuzz

# cargo-fuzz's flags, less the sanitiser, which needs a nightly compiler. The readers have no unsafe code.
coverage=(level=4 inline-8bit-counters pc-table trace-compares)
RUSTFLAGS="-Cpasses=sancov-module ${coverage[*]/#/-Cllvm-args=-sanitizer-coverage-}" \
  cargo build --quiet --release --manifest-path "$root/tests/fuzz/Cargo.toml" --target "$host" --target-dir "$work"

mkdir -p "$work/$reader"
[ $# -le 2 ] || cp --force "${@:3}" "$work/$reader"
READER=$reader exec "$work/$host/release/fuzz" "$work/$reader" -artifact_prefix="$work/$reader-" \
  -max_total_time="$seconds" -max_len=4096 -timeout="${HANG_SECONDS:-5}" -print_final_stats=1
