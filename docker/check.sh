#!/usr/bin/env bash
# Builds the image, and uses it as a host would: a read-only root, a new named volume, a port published on loopback.
# Arguments go to the build, which --no-build leaves out. ENGINE names podman or docker, and PORT a free UDP port.
set -euo pipefail
cd "$(dirname "$(readlink -f "$0")")/.."

engine=${ENGINE:-$(command -v podman || command -v docker)} || {
    echo "check.sh: neither podman nor docker is installed" >&2
    exit 1
}
port=${PORT:-17777}
image=localhost/stockade-server
bot_image=localhost/stockade-bot
name=stockade-check-$$
export BUILDAH_FORMAT=docker # Or podman drops the health check.

fail() {
    echo "FAILED: $*" >&2
    "$engine" logs "$name" >&2 || true
    exit 1
}

# check WHAT COMMAND...
check() {
    "${@:2}" >/dev/null || fail "$1"
    echo "ok: $1"
}

eventually() {
    local deadline=$((SECONDS + 60))
    until "$@" 2>/dev/null; do
        ((SECONDS < deadline)) || return 1
        sleep 0.2
    done
}

server() { "$engine" exec "$name" stockade-server "$@"; }
# status KEY
status() { server status --json | sed -E "s/.*\"$1\": ?\"?([^\",}]*).*/\1/"; }
has_players() { [[ $(status players) == "$1" ]]; }
has_logged() { "$engine" logs "$name" 2>&1 | grep -- "$1"; }
inspect() { "$engine" inspect --format "$1" "$name"; }

is_healthy() {
    # Podman leaves the timing of checks to systemd, which may not be there.
    [[ $engine != *podman ]] || "$engine" healthcheck run "$name"
    [[ $(inspect '{{.State.Health.Status}}') == healthy ]]
}

# start [FLAG...]
start() {
    "$engine" run --detach --name "$name" --read-only --cap-drop ALL --volume "$name:/data" \
        --publish "127.0.0.1:$port:7777/udp" "$@" "$image" --mode hunt >/dev/null
    eventually has_players 0 || fail "the server does not answer"
}

# bots FLAG...
bots() { "$engine" run --name "$name-bots" --network host "$bot_image" "127.0.0.1:$port" "$@"; }

clean_up() {
    # One at a time, since podman removes none if one is missing.
    "$engine" rm --force "$name-bots" &>/dev/null || true
    "$engine" rm --force "$name" &>/dev/null || true
    "$engine" volume rm "$name" &>/dev/null || true
}
trap clean_up EXIT

if [[ ${1:-} != --no-build ]]; then
    "$engine" build --file docker/Dockerfile --target bot --tag "$bot_image" "$@" .
    "$engine" build --file docker/Dockerfile --tag "$image" "$@" .
fi
bytes=$("$engine" image inspect --format '{{.Size}}' "$image")
check "the image is under 30 MB ($bytes bytes)" test "$bytes" -lt 30000000

start
check "it does not run as root" test "$(inspect '{{.Config.User}}')" = 65532:65532
check "the health check passes" eventually is_healthy
bots --count 3 --seconds 600 --name Guest &>/dev/null &
check "three bots play through the published port" eventually has_players 3
check "exec kicks one" server admin kick Guest2
check "two play on" eventually has_players 2

fingerprint=$(status fingerprint)
tick=$(status tick)
began=$(date +%s%3N)
"$engine" stop "$name" >/dev/null
took=$(($(date +%s%3N) - began))
check "stop takes under 2 s ($took ms)" test "$took" -lt 2000
check "it exits 0" test "$(inspect '{{.State.ExitCode}}')" = 0

"$engine" rm --force "$name" "$name-bots" >/dev/null
start
check "a new container on the volume resumes the match" has_logged "match resumed"
check "at its tick" test "$tick" -gt 0 -a "$(status tick)" -ge "$tick"
check "with the same key" test "$(status fingerprint)" = "$fingerprint"

clean_up
start --user 12345:12345
check "any uid will do" bots --count 1 --seconds 2
check "and can save" server admin save
