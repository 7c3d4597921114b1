#!/usr/bin/env bash
# small_icu.sh ARCHIVE: makes one static ICU for the image. Debian's has 31 MB of data, nearly all of it locales and code
# pages. The server needs only character properties, normalisation, confusables and the bounds of graphemes.
set -euo pipefail
archive=$(realpath "$1")
libraries=$(pkgconf --variable=libdir icu-uc)
name=icudt$(pkgconf --modversion icu-uc | cut -d . -f 1)
PATH=$PATH:/usr/sbin
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

ar x "$libraries/libicudata.a"
objcopy -O binary --only-section=.rodata "${name}l_dat.o" "${name}l.dat"
icupkg --list "${name}l.dat" | grep -Ev '\.(icu|nrm|cfu)$|^brkitr/(char\.brk|root\.res)$' >unused.txt
icupkg --ignore-deps --remove unused.txt "${name}l.dat"
genccode --assembly gcc --entrypoint "$name" "${name}l.dat" >/dev/null
gcc -c "${name}l_dat.S" -o data.o
printf '%s\n' "create $archive" "addlib $libraries/libicui18n.a" "addlib $libraries/libicuuc.a" "addmod data.o" save end | ar -M
