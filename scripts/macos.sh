#!/usr/bin/env bash
# On a Mac with Apple silicon, builds Clipwright.app and its disk image in target/. NOT YET RUN.
# It needs target/macos from `scripts/packaging/stage.py macos target/macos`, which runs on Debian.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$PWD/target/macos
app=$work/image/Clipwright.app
version=$(cargo pkgid --package clipwright-cli | sed 's/.*[@#]//')

MACOSX_DEPLOYMENT_TARGET=13.0 PKG_CONFIG_LIBDIR=$work/pkgconfig \
  RUSTFLAGS="-C link-arg=-Wl,-rpath,@executable_path/../Resources/lib" cargo build --locked --release

rm -rf "$work/image"
mkdir -p "$app/Contents/MacOS"
# Not in Frameworks, where codesign would take the folder gstreamer-1.0 for a bundle.
cp -R "$work/stage" "$app/Contents/Resources"
cp target/release/clipwright target/release/clipwright-app "$app/Contents/MacOS"
sed "s/VERSION/$version/" assets/macos/Info.plist >"$app/Contents/Info.plist"
sips --setProperty format icns src-tauri/icons/icon.png --out "$app/Contents/Resources/icon.icns"

# Without an identity the signature only lets it run: Gatekeeper still asks on another Mac.
find "$app" -name '*.dylib' -exec codesign --force --sign - {} +
codesign --force --sign - "$app/Contents/MacOS/clipwright" "$app"
tests/platforms/main_job.py "$app/Contents/MacOS/clipwright"

ln -s /Applications "$work/image"
hdiutil create -ov -volname Clipwright -srcfolder "$work/image" "target/Clipwright-$version.dmg"
