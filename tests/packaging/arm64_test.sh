#!/usr/bin/env bash
# Plays seeded matches with this machine's server, and with the arm64 tarball's under qemu, and compares their hashes.
# Run it as ./run test-arm64. qemu is given the C and C++ libraries alone, so the tarball must bring all the rest.
set -euo pipefail
# shellcheck source=packaging/debian_root.sh
source "$(dirname "$0")/../../packaging/debian_root.sh"
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

native=("$checkout/build/bin/stockade-server")
tar -xf "$(built_tarball aarch64)" -C "$scratch" --strip-components=1
emulated=(qemu-aarch64 -L "$roots/arm64/usr/aarch64-linux-gnu" "$scratch/bin/stockade-server")

matches=(
    "--map greenvale --mode survival --seed 1 --players 4 --ticks 12000"
    "--map riverford --mode survival --seed 2 --players 8 --start-night 9 --ticks 8000"
    "--map highpass --mode survival --seed 3 --players 3 --start-night 5 --difficulty hard --ticks 9000"
    "--map generated:forest --seed 7 --players 2 --ticks 900"
    "--map generated:river --seed 8 --players 2 --ticks 900"
    "--map generated:pass --seed 9 --players 2 --ticks 900"
    "--map generated:marsh --seed 10 --players 2 --ticks 900"
    "--map arena --mode versus --seed 4 --players 6 --ticks 3600"
    "--map village --seed 5 --players 3 --ticks 3600 --spawn stalker=9 --spawn spitter=5 --spawn wisp=2
        --spawn scout=5 --spawn ranger=5 --spawn brute=3 --spawn warlord=1 --spawn lumberjack=6"
    "--map greenvale --seed 6 --players 2 --ticks 600 --spawn swarmling=2500 --threads 2"
)
for map in "$scratch"/share/stockade/maps/*.tmx; do
    matches+=("--map $(basename "$map" .tmx) --seed ${#matches[@]} --players 2 --ticks 900")
done

# hash_of COMMAND...
hash_of() {
    "$@" --json | sed -n 's/.*"hash": *"\?\([0-9a-f]\+\).*/\1/p' | grep .
}

different=0
for match in "${matches[@]}"; do
    read -r -d '' -a flags <<<"$match" || true
    here=$(hash_of "${native[@]}" simulate "${flags[@]}")
    there=$(hash_of "${emulated[@]}" simulate "${flags[@]}")
    echo "$here $there ${flags[*]}"
    [[ $here == "$there" ]] || ((++different))
done
((different == 0)) || fail "$different of ${#matches[@]} matches went differently on arm64."
echo "All ${#matches[@]} matches have the same hash on arm64."
