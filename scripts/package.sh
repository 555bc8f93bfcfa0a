#!/usr/bin/env bash
# Builds target/clipwright_VERSION_ARCHITECTURE.deb. With CLIPWRIGHT_BIN, it packs the programs in that folder.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin

scripts/setup.sh --also python3
[ -n "${CLIPWRIGHT_BIN:-}" ] || cargo build --locked --release
programs=${CLIPWRIGHT_BIN:-target/release}
version=$("$programs/clipwright" --version | cut -d' ' -f2)
architecture=$(dpkg --print-architecture)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
root=$work/root
umask 022

put() { install -D -m 644 "$1" "$root/usr/share/$2"; }
install -D -s -t "$root/usr/bin" "$programs/clipwright" "$programs/clipwright-app"
put assets/linux/clipwright.desktop applications/clipwright-app.desktop
put assets/linux/clipwright.xml mime/packages/clipwright.xml
put src-tauri/icons/icon.svg icons/hicolor/scalable/apps/clipwright.svg
"$programs/clipwright" completions bash | put /dev/stdin bash-completion/completions/clipwright
"$programs/clipwright" completions zsh | put /dev/stdin zsh/vendor-completions/_clipwright
"$programs/clipwright" completions fish | put /dev/stdin fish/vendor_completions.d/clipwright.fish
scripts/packaging/stage.py linux "$work"
mkdir "$root/usr/share/doc"
mv "$work/stage/manual" "$root/usr/share/doc/clipwright"
mv "$work/stage/licences" "$root/usr/share/doc/clipwright"

# dpkg-shlibdeps insists on a source package around it. It finds what is linked; GStreamer's plugins are loaded later.
mkdir "$work/debian" "$root/DEBIAN"
touch "$work/debian/control"
linked=$(cd "$work" && dpkg-shlibdeps -O root/usr/bin/* 2>/dev/null | sed 's/^shlibs:Depends=//')
cat >"$root/DEBIAN/control" <<CONTROL
Package: clipwright
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-The Clipwright developers}${DEBEMAIL:+ <$DEBEMAIL>}
Installed-Size: $(du -sk "$root/usr" | cut -f1)
Depends: $linked, gstreamer1.0-plugins-base, gstreamer1.0-plugins-good, gstreamer1.0-plugins-bad, gstreamer1.0-libav, fonts-dejavu-core
Recommends: gstreamer1.0-alsa, hunspell-en-us, ca-certificates, gnome-keyring | kwalletmanager
Section: video
Priority: optional
Description: workbench for multiple-choice benchmarks about video
 Scrub clips frame by frame, attach transcripts, write and refine items, review
 them as a team, export them to evaluation harnesses and score models, offline.
CONTROL

mkdir -p target
dpkg-deb --root-owner-group --build "$root" "target/clipwright_${version}_$architecture.deb"
