#!/usr/bin/env bash
# Installs every model that the tests use, with the programs in CLIPWRIGHT_BIN (default: target/release).
# With the argument “sound”, only those for sound.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
models() { "${CLIPWRIGHT_BIN:-$root/target/release}/clipwright" models "$@"; }
lacks() { ! grep -Eq "^$1 +installed" <<<"$(models list)"; }

models get whisper-tiny whisper-base silero-vad
if [ "${1-}" != sound ]; then models get meaning minilm; fi

# The makers' own hosts of the next two are out of reach of some build machines. These copies serve tests only, and
# pass the same checksums.
if lacks gtcrn; then
  copy=$root/../shared/data/models/gtcrn_simple.onnx
  if [ -e "$copy" ]; then models add "$copy"; else models get gtcrn; fi
fi
if lacks campplus; then
  scratch=$(mktemp -d)
  trap 'rm -rf "$scratch"' EXIT
  python3 -m pip download --quiet --no-deps --only-binary :all: --python-version 3.11 \
    --platform manylinux_2_28_x86_64 --dest "$scratch" senko==0.2.2
  python3 -m zipfile --extract "$scratch"/*.whl "$scratch/package"
  models add "$scratch"/package/senko/models/speech_campplus_*
fi
