#!/usr/bin/env bash
# Does the main job outside the checkout: after `cargo install` of the last commit, and with the .deb on a clean
# Debian 12 and 13. Run it as root, which debootstrap needs.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin

scripts/setup.sh --also debootstrap python3
# Not in /tmp, where a system's devices may not be allowed.
work=$(mktemp -d /var/tmp/clipwright-XXXX)
trap 'rm -rf --one-file-system "$work"' EXIT

echo "== cargo install"
# Optimising would show nothing more about this way of installing.
cargo install --debug --locked --git "file://$PWD" --root "$work/cargo" --target-dir target/install clipwright-window clipwright-cli
tests/platforms/main_job.py "$work/cargo/bin/clipwright"

scripts/package.sh
for release in bookworm trixie; do
  echo "== The .deb on $release"
  system=$work/$release
  debootstrap --variant=minbase $release "$system" >"$work/log"
  cp target/clipwright_*.deb "$system/tmp"
  cp -r --parents tests/platforms/main_job.py assets/demo "$system/opt"
  # The mount ends with its namespace.
  unshare --mount --fork chroot "$system" sh -ec '
    mount -t proc proc /proc
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends python3 /tmp/clipwright_*.deb >/tmp/log
    useradd --create-home essayist
    su --login essayist --command "clipwright-app --version && /opt/tests/platforms/main_job.py clipwright"'
done
echo "Passed."
