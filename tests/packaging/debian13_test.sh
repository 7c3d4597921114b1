#!/usr/bin/env bash
# Runs ./run test in a root of Debian 13 that has nothing but what ./run installs. Arguments go to ctest.
set -euo pipefail
# shellcheck source=packaging/debian_root.sh
source "$(dirname "$0")/../../packaging/debian_root.sh"

make_root debian13 trixie
copy_checkout debian13
in_root debian13 /stockade/run test "$@"
