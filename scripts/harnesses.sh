#!/usr/bin/env bash
# Loads our exports in the real harnesses, each in a Python environment of its own under target/. Needs a build.
#
#     scripts/harnesses.sh loaders                 datasets, Inspect, Label Studio's SDK and pympi; CI runs this
#     scripts/harnesses.sh lmms_eval vlmevalkit    each brings torch, about 7 GB
#     scripts/harnesses.sh inspect_round_trip      200 questions with clips, out to Inspect and back as a run
set -euo pipefail
cd "$(dirname "$0")/.."
target=$(realpath -m "${CARGO_TARGET_DIR:-target}")
export CLIPWRIGHT_BIN=${CLIPWRIGHT_BIN:-$target/debug}

# uv installs in seconds what takes pip minutes.
uv=$target/python/uv/bin/uv
[ -x "$uv" ] || python3 -m pip install --quiet --root-user-action ignore --target "$target/python/uv" uv==0.13.15

for name in "${@:-loaders}"; do
  packages=${name/inspect_round_trip/loaders}
  environment=$target/python/$packages
  requirements=tests/harnesses/requirements/$packages.txt
  if ! cmp --quiet "$requirements" "$environment/requirements.txt"; then
    "$uv" venv --quiet --clear --no-python-downloads --python python3 "$environment"
    "$uv" pip install --quiet --system-certs --python "$environment" --requirements "$requirements"
    cp "$requirements" "$environment/requirements.txt"
  fi
  "$environment/bin/python" "tests/harnesses/test_$name.py" --verbose
done
