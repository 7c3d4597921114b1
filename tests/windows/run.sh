#!/usr/bin/env bash
# Runs the checks of this folder under Wine; arguments go to unittest, as in `-k Window`. They have a network, a display
# and processes of their own, so no game is offered to the real network, and nothing outlives them.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
if (($$ != 1)); then
    exec unshare --map-root-user --net --pid --mount-proc --kill-child "$here/run.sh" "$@"
fi
PATH=$PATH:/usr/sbin
ip link set lo up

export WINEPREFIX=$here/../../build-windows/wine WINEDEBUG=-all LC_ALL=C.UTF-8 DISPLAY=:77 ALSOFT_DRIVERS=null
WINEPREFIX=$(readlink -f "$WINEPREFIX")
# Wine would offer to download .NET and a browser, and would put the installer's shortcut in the real desktop's menu.
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe="
unset "${!STOCKADE_@}"

Xvfb $DISPLAY -screen 0 1024x768x24 -nolock -noreset -nolisten tcp -nolisten unix 2>/dev/null &
timeout 60 sh -c 'until xdotool getmouselocation; do sleep 0.1; done' &>/dev/null
mkdir -p "$WINEPREFIX"
wineserver --persistent
wine winecfg -v win10 </dev/null &>/dev/null

status=0
python3 -B -m unittest discover --verbose --start-directory "$here" --pattern '*_checks.py' "$@" || status=$?
wineserver --kill
exit $status
