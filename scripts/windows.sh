#!/usr/bin/env bash
# On Debian, builds the installer for Windows in target/, and tries it under Wine against the Linux command line.
# With CLIPWRIGHT_BIN, it takes that from the folder instead of building it.
set -euo pipefail
cd "$(dirname "$0")/.."
PATH=$PATH:${CARGO_HOME:-$HOME/.cargo}/bin

target=x86_64-pc-windows-gnu
work=$PWD/target/windows

scripts/setup.sh --also gcc-mingw-w64-x86-64-win32 nsis wine wine64 python3-pip ffmpeg
rustup target add $target
scripts/packaging/stage.py windows "$work"

# The main thread gets the stack that it has on Linux, for which the limits on nesting were set.
PKG_CONFIG_ALLOW_CROSS=1 PKG_CONFIG_LIBDIR_x86_64_pc_windows_gnu=$work/pkgconfig \
  CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS="-C link-arg=-Wl,--stack,8388608" \
  cargo build --locked --release --target $target
cp target/$target/release/{clipwright.exe,clipwright-app.exe,WebView2Loader.dll} "$work/stage/bin"
x86_64-w64-mingw32-strip "$work"/stage/bin/clipwright*.exe

version=$(cargo pkgid --package clipwright-cli | sed 's/.*[@#]//')
installer=$PWD/target/Clipwright-$version-setup.exe
makensis -V2 -WX -DSTAGE="$work/stage" -DICON="$PWD/src-tauri/icons/icon.ico" -DVERSION="$version" -DOUT="$installer" \
  scripts/packaging/installer.nsi

[ -n "${CLIPWRIGHT_BIN:-}" ] || cargo build --locked --release --bin clipwright
tests/platforms/wine.py "$installer" "${CLIPWRIGHT_BIN:-target/release}/clipwright"
echo "Passed. The installer is $installer"
