#!/usr/bin/env bash
# Plays the tarball in roots of Debian 12 and 13 that have only the libraries of X11, OpenGL and ALSA: no font, and no
# X server, which runs outside. Run it as ./run test-tarball. It leaves a screenshot of each in build/roots.
set -euo pipefail
# shellcheck source=packaging/debian_root.sh
source "$(dirname "$0")/../../packaging/debian_root.sh"
scratch=$(mktemp -d)
trap 'jobs -rp | xargs -r kill; wait; rm -rf "$scratch"' EXIT
game="/tmp/home/mes jeux é"
home=$scratch/home
unpacked=$home/${game##*/}

# eventually WHAT COMMAND...
eventually() {
    local deadline=$((SECONDS + 120))
    until "${@:2}"; do
        ((SECONDS < deadline)) || fail "Waited in vain for $1. $(cat "$home/log")"
        sleep 0.5
    done
}

# as_player ROOT COMMAND... has every symbol looked up at once, so that a missing one cannot hide.
as_player() {
    in_root "$1" --bind "$home" /tmp/home setpriv --reuid=1000 --regid=1000 --clear-groups \
        env HOME=/tmp/home DISPLAY="$DISPLAY" LD_BIND_NOW=1 "${@:2}"
}

unpack() {
    rm -rf "$home"
    mkdir -p "$unpacked"
    tar -xf "$(built_tarball x86_64)" -C "$unpacked" --strip-components=1
    printf '[general]\ndrivers = wave\n[wave]\nfile = /tmp/home/sound.wav\n' >"$home/.alsoftrc"
    touch "$home/log" "$home/trace"
    chown -R 1000:1000 "$home"
}

check_contents() {
    local file package notices=$unpacked/share/doc/libraries
    desktop-file-validate "$unpacked"/share/applications/*.desktop
    appstreamcli validate --no-net "$unpacked"/share/metainfo/*.xml
    for file in "$unpacked"/lib/stockade/{,spare/}*.so* "$unpacked"/share/stockade/fonts/*; do
        package=$(awk -v file="${file##*/}" '$1 == file { print $2 }' "$notices/sources.txt")
        [[ -s $notices/$package/copyright ]] || fail "$file comes without its licence."
    done
}

# check_drivers ROOT: nothing that the system's OpenGL driver needs may come from the tarball.
check_drivers() {
    local needed carried
    needed=$(in_root "$1" sh -c 'ldd /usr/lib/*/libGLX_mesa.so.0 /usr/lib/*/dri/swrast_dri.so' | awk '/=>/ { print $1 }')
    carried=$(as_player "$1" ldd "$game/bin/stockade" | awk '/=> \/tmp\/home/ { print $1 }')
    [[ -n $needed && -n $carried ]] || fail "ldd lists nothing."
    ! grep -Fx "$needed" <<<"$carried" || fail "The tarball replaces these libraries of the OpenGL driver."
}

position() { grep -o '"x": *[-0-9.]*' "$home/trace" | tail -n 1; }
has_position() { [[ -n $(position) ]]; }
has_left() { [[ $(position) != "$1" ]]; }
has_sounded() { (($(tail -c +100 "$home/sound.wav" | tr -d '\0' | wc -c) > 10000)); }

# play ROOT
play() {
    as_player "$1" "$game/add-to-menu" >/dev/null
    desktop-file-validate "$home/.local/share/applications/stockade.desktop"
    as_player "$1" "$game/bin/stockade-bot" --version >/dev/null

    as_player "$1" "$game/bin/stockade" --solo --map village --window=800x600 --fps=10 --trace /tmp/home/trace \
        >"$home/log" 2>&1 &
    local window=$! start
    eventually "the match to start" has_position
    start=$(position)
    xdotool keydown d keydown space
    eventually "the player to walk" has_left "$start"
    eventually "a sound" has_sounded
    xdotool keyup d keyup space
    xwd -root -silent | convert xwd:- "$roots/$1.png"
    pkill --parent "$window" bwrap
    wait "$window" || true
    echo "The tarball plays in $1."
}

# make_desktop ROOT SUITE ALSA_PACKAGE
make_desktop() {
    make_root "$1" "$2"
    install_in_root "$1" libx11-6 libgl1 libgl1-mesa-dri "$3"
}

make_desktop desktop12 bookworm libasound2
make_desktop desktop13 trixie libasound2t64
unpack
check_contents

Xvfb -displayfd 1 -screen 0 800x600x24 -noreset -nolisten tcp -nolisten unix >"$scratch/display" &
eventually "the X server" test -s "$scratch/display"
DISPLAY=:$(<"$scratch/display")
export DISPLAY

play desktop12
unpack
check_drivers desktop13
play desktop13
