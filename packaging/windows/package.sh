#!/usr/bin/env bash
# Makes the zip and the installer in build/packages, of the programs that are built in build-windows.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
root=$(readlink -f "$here/../..")
build=$root/build-windows
stage=$build/stage
version=$(sed -n 's/^CMAKE_PROJECT_VERSION:STATIC=//p' "$build/CMakeCache.txt")
name=$root/build/packages/stockade-$version-windows-x86_64

rm -rf "$stage" "$name.zip" "$name-setup.exe"
mkdir -p "$root/build/packages"
cmake --install "$build" --prefix "$stage" --strip >/dev/null
x86_64-w64-mingw32-strip "$stage"/*.dll

# With no folder of its own inside: Windows makes one when it unpacks a zip.
(cd "$stage" && zip -qrX "$name.zip" .)

# shellcheck disable=SC2016 # NSIS expands it.
find "$stage" -mindepth 1 -depth -type d -printf 'RMDir "$INSTDIR/%P"\n' -o -printf 'Delete "$INSTDIR/%P"\n' |
    tr / '\134' >"$build/removals.nsh"
makensis -V2 -WX -DVERSION="$version" -DSTAGE="$stage" -DICON="$build/stockade.ico" -DREMOVALS="$build/removals.nsh" \
    -DKILOBYTES="$(du -sk "$stage" | cut -f 1)" -DOUTPUT="$name-setup.exe" "$here/installer.nsi"
ls "$name.zip" "$name-setup.exe"
