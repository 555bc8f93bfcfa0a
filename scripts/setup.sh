#!/usr/bin/env bash
# Installs what building and running Clipwright needs, with --tests what its tests need too, and with
# --also the Debian packages that follow. It changes nothing that is already there.
set -euo pipefail
cd "$(dirname "$0")/.."

packages=(
  build-essential pkg-config libwebkit2gtk-4.1-dev libgtk-3-dev
  libgstreamer1.0-dev libgstreamer-plugins-base1.0-dev
  gstreamer1.0-plugins-base gstreamer1.0-plugins-good gstreamer1.0-plugins-bad gstreamer1.0-libav
  gstreamer1.0-alsa hunspell-en-us fonts-dejavu-core ca-certificates
)
if [ "${1:-}" = --tests ]; then
  packages+=(ffmpeg webkit2gtk-driver xvfb xdotool x11-xkb-utils dbus-x11)
  python3 -m pip --version >/dev/null 2>&1 || packages+=(python3-pip)
elif [ "${1:-}" = --also ]; then
  packages+=("${@:2}")
fi

stop() {
  printf '%s\n' "$@" >&2
  exit 2
}

at_least() { printf '%s\n' "$1" "$2" | sort --version-sort --check=quiet; }

# rustup's folder is not on the PATH of the shell that has just installed it.
PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin

rust_needed=$(sed -n 's/^rust-version = "\(.*\)"/\1/p' Cargo.toml)
rust=$(rustc --version 2>/dev/null | cut -d' ' -f2) || true
if ! command -v cargo >/dev/null || ! at_least "$rust_needed" "${rust:-0}"; then
  stop "Clipwright needs Rust $rust_needed or newer; this computer has ${rust:-none}." \
    "Install it as https://rustup.rs describes (Debian's own is too old), or run: rustup update stable"
fi

node_needed=$(sed -n 's/.*"node": ">=\([0-9.]*\)".*/\1/p' ui/package.json)
node=$(node --version 2>/dev/null | tr -d v) || true
if ! command -v npm >/dev/null || ! at_least "$node_needed" "${node:-0}"; then
  stop "Clipwright needs Node.js $node_needed or newer, with npm; this computer has ${node:-none}." \
    "Install it as https://nodejs.org/en/download describes (Debian 12's own is too old)."
fi

if command -v apt-get >/dev/null; then
  missing=()
  for package in "${packages[@]}"; do
    dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed || missing+=("$package")
  done
  if [ ${#missing[@]} -gt 0 ]; then
    echo "These system packages are missing and will be installed: ${missing[*]}"
    as_root=()
    if [ "$(id -u)" -ne 0 ]; then
      command -v sudo >/dev/null || stop "There is no sudo here. As root, run: apt-get install ${missing[*]}"
      echo "This uses sudo, which may ask for your password."
      as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
  fi
elif ! pkg-config --exists webkit2gtk-4.1 gstreamer-app-1.0; then
  stop "This is not Debian or Ubuntu. Install your system's versions of these, then run this again: ${packages[*]}"
fi

if [ "${1:-}" = --tests ] && ! { cargo fmt --version && cargo clippy --version; } >/dev/null 2>&1; then
  rustup component add rustfmt clippy
fi

if [ ! ui/node_modules/.package-lock.json -nt ui/package-lock.json ]; then
  echo "Installing the UI's npm packages."
  npm --prefix ui ci --include=dev --no-audit --no-fund
fi
