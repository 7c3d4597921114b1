#!/usr/bin/env bash
# gather.sh PROGRAM ROOT: lays out a built program, the libraries that it loads and their licences as a root folder.
set -euo pipefail
program=build/bin/$1
root=$2

install -D --strip "$program" "$root/usr/bin/$1"
install -D -m 644 LICENSE "$root/usr/share/doc/stockade/copyright"
# ICU is linked into the program.
install -D -m 644 /usr/share/doc/libicu-dev/copyright "$root/usr/share/doc/libicu-dev/copyright"
for library in $(ldd "$program" | grep -o '/[^ ]*'); do
    install -D "$library" "$root$library"
    package=$(dpkg-query --search "*/$(basename "$(realpath "$library")")" | sed -n '1s/:.*//p')
    install -D -m 644 "/usr/share/doc/$package/copyright" "$root/usr/share/doc/$package/copyright"
done
