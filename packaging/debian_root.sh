# shellcheck shell=bash
# Fresh Debian systems in folders, for the scripts that source this file. They need to be run as root.
#
# A root is made once, in build/roots, and keeps what is installed and built in it: delete it to start afresh. Each
# command runs in mount and process namespaces of its own, so no mount and no process outlives it.

checkout=$(readlink -f "$(dirname "${BASH_SOURCE[0]}")/..")
roots=$checkout/build/roots

fail() {
    echo "$*" >&2
    exit 1
}

# built_tarball PROCESSOR prints the path of this version's tarball.
built_tarball() {
    local version
    version=$(sed -n 's/^project(Stockade VERSION \([^ ]*\).*/\1/p' "$checkout/CMakeLists.txt")
    echo "$checkout/build/packages/stockade-$version-linux-$1.tar.gz"
}

# make_root NAME SUITE
make_root() {
    local folder=$roots/$1 mirror
    [[ ! -d $folder ]] || return 0
    # shellcheck disable=SC2016 # The field is apt's.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Created-By: Packages' | sed -n 1p)
    [[ -n $mirror ]] || fail "apt knows of no Debian mirror. Run apt-get update."
    echo "Making a root of Debian $2 in $folder" >&2
    rm -rf "$folder.part"
    mkdir -p "$roots"
    debootstrap --variant=minbase "$2" "$folder.part" "$mirror" >"$folder.log" || fail "debootstrap failed: see $folder.log"
    echo force-unsafe-io >"$folder.part/etc/dpkg/dpkg.cfg.d/unsafe-io"
    printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$folder.part/usr/sbin/policy-rc.d" # Start no services.
    mv "$folder.part" "$folder"
}

# in_root NAME [BWRAP_FLAG...] COMMAND...
in_root() {
    bwrap --bind "$roots/$1" / --dev /dev --proc /proc --ro-bind /sys /sys --perms 1777 --tmpfs /tmp \
        --ro-bind /etc/resolv.conf /etc/resolv.conf --ro-bind /etc/hosts /etc/hosts \
        --unshare-pid --die-with-parent --cap-add ALL --chdir / \
        --clearenv --setenv PATH /usr/sbin:/usr/bin --setenv HOME /root --setenv LANG C.UTF-8 "${@:2}"
}

# install_in_root NAME PACKAGE...
install_in_root() {
    in_root "$1" apt-get update -qq
    in_root "$1" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${@:2}" >/dev/null
}

# copy_checkout NAME puts the sources in /stockade. Files that have not changed keep their times, and are not rebuilt.
copy_checkout() {
    rsync --recursive --links --perms --checksum --delete --exclude=/.git --exclude-from="$checkout/.gitignore" \
        "$checkout/" "$roots/$1/stockade"
}
