#!/usr/bin/env bash
# Cross-builds the server's packages for arm64 into build/packages. Run it as ./run package-arm64, which names the
# Debian packages that the build needs. They go into a root of Debian 12, so that this machine's own stay as they are.
set -euo pipefail
# shellcheck source=packaging/debian_root.sh
source "$(dirname "$0")/debian_root.sh"

make_root arm64 bookworm
in_root arm64 dpkg --add-architecture arm64
install_in_root arm64 g++-aarch64-linux-gnu "$@"
copy_checkout arm64
in_root arm64 cmake -S /stockade --preset release --toolchain /stockade/cmake/Arm64Toolchain.cmake \
    -DSTOCKADE_CLIENT=OFF -DSTOCKADE_TESTS=OFF -DCMAKE_EXE_LINKER_FLAGS=-B/usr/libexec/mold
in_root arm64 cmake --build /stockade/build --parallel "$(nproc)" --target stockade-server stockade-bot

made=$roots/arm64/stockade/build/packages
rm -rf "$made"
in_root arm64 cpack --config /stockade/build/CPackConfig.cmake -B /stockade/build/packages
cp "$made"/*.deb "$made"/*.tar.gz "$checkout/build/packages"
