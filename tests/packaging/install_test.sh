#!/usr/bin/env bash
# Installs a build, moves it, and uses it from there. Arguments: cmake, and the build folder.
set -euo pipefail
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

fail() {
    echo "$*" >&2
    exit 1
}

"$1" --install "$2" --prefix "$scratch/first" >/dev/null
prefix="$scratch/mes jeux é"
mv "$scratch/first" "$prefix"
cd /

server=$prefix/bin/stockade-server
for map in "$prefix"/share/stockade/maps/*.tmx; do
    [[ $("$server" check-map "$(basename "$map" .tmx)") == *"No warnings."* ]] || fail "$map does not check clean"
done
[[ $("$server" simulate --players 1 --ticks 60 --json) =~ \"ticks\":\ ?60, ]] || fail "the installed server cannot play"

# flags PROGRAM lists the flags that it and its subcommands own up to.
flags() {
    local subcommand
    for subcommand in "" $("$1" --help | sed -n '/^Subcommands:/,/^$/s/^  \([a-z-]\+\) .*/\1/p'); do
        "$1" ${subcommand:+"$subcommand"} --help
    done | grep -o -- '--[a-z][a-z-]*' | sort -u
}

for program in "$prefix"/bin/*; do
    name=$(basename "$program")
    described=$(zcat "$prefix/share/man/man6/$name.6.gz" | sed 's/\\-/-/g' | grep -o -- '--[a-z][a-z-]*' | sort -u)
    diff <(flags "$program") - <<<"$described" || fail "$name --help (<) and its man page (>) have different flags"
    grep -q "Nathan Ranney" "$prefix/share/doc/${name/bot/server}/credits.txt" || fail "$name comes without the credits"
done
