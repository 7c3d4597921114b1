#!/usr/bin/env bash
# small_httplib.sh FOLDER: puts cpp-httplib in FOLDER as one header, with a pkg-config file, from Debian's source package.
# Debian's library loads OpenSSL and Brotli, which are 6.8 MB. The server speaks only plain HTTP with it.
set -euo pipefail
folder=$(realpath --canonicalize-missing "$1")
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

# shellcheck disable=SC2016 # apt expands it.
apt-get indextargets --format 'deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $(REPO_URI) $(RELEASE) main' \
    'Label: Debian' 'Created-By: Packages' | sort -u >sources.list
mkdir -p lists/partial cache
options=(-qq -o Dir::Etc::SourceList="$work/sources.list" -o Dir::Etc::SourceParts=/dev/null
    -o Dir::State::Lists="$work/lists" -o Dir::Cache="$work/cache")
apt-get "${options[@]}" update
apt-get "${options[@]}" source --only-source cpp-httplib

install -D -m 644 -t "$folder" cpp-httplib-*/httplib.h cpp-httplib-*/debian/copyright
printf 'Name: cpp-httplib\nDescription: As one header\nVersion: 0\nCflags: -I%s\n' "$folder" >"$folder/cpp-httplib.pc"
