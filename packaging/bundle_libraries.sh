#!/usr/bin/env bash
# bundle_libraries.sh PREFIX TRIPLET: copies the libraries that PREFIX/bin needs into PREFIX/lib, with their licences.
#
# A process holds one library of each name, and the system's graphics drivers, sound plug-ins and fonts' configuration
# come into ours. They break if an older copy of a library that they need has been loaded first. So there are two
# folders. What the programs call themselves is in lib/stockade, and always used. All else is in lib/stockade/spare,
# and used only where the system has no copy. Every file's RUNPATH says so, and a RUNPATH governs that file alone.
set -euo pipefail
prefix=$1
triplet=$2

# Every desktop has these, and they must match its kernel, drivers and plug-ins.
never_carried='^(ld-linux.*|lib(c|m|dl|rt|pthread|resolv|gcc_s|stdc\+\+|GL|GLX|GLdispatch|X11|xcb|asound))\.so'
# The programs call these, but so may the system's drivers and its font libraries.
shared_with_system='^lib(z|zstd|expat|png16|freetype|fontconfig|harfbuzz.*|X.*|xkb.*|OpenGL|udev)\.so'

own=$prefix/lib/stockade
spare=$own/spare
licences=$prefix/share/doc/libraries
# Where Debian, Fedora and Arch, and those that follow them, keep their libraries.
system=/usr/lib/$triplet:/usr/lib64:/usr/lib

# credit FILE copies the licence of the Debian package that FILE is from, and notes where its source is.
credit() {
    local package
    package=$(dpkg-query --search "*/$(realpath "$1" | sed 's|^/usr||; s|^/||')" | sed -n '1s/: .*//p')
    install -D -m 644 "/usr/share/doc/${package%:*}/copyright" "$licences/${package%:*}/copyright"
    # shellcheck disable=SC2016 # The fields are dpkg's.
    dpkg-query --show --showformat "${1##*/}"'\t${Package}\t${source:Package}=${source:Version}\n' "$package" \
        >>"$licences/sources.txt"
}

# carry FILE FOLDER copies into FOLDER what FILE needs and the tarball still lacks.
carry() {
    local name needed library folder
    needed=$(patchelf --print-needed "$1")
    for name in $needed; do
        [[ ! $name =~ $never_carried && ! -e $own/$name && ! -e $spare/$name ]] || continue
        library=$(find "/usr/lib/$triplet" "/lib/$triplet" -maxdepth 2 -name "$name" -print -quit)
        [[ -n $library ]] || { echo "$1 needs $name, which is not installed" >&2 && exit 1; }
        folder=$2
        [[ ! $name =~ $shared_with_system ]] || folder=$spare
        install -m 644 "$library" "$folder/$name"
        credit "$library"
        unread+=("$folder/$name")
    done
}

# set_runpath FILE
set_runpath() {
    local folder
    folder=\$ORIGIN/$(realpath --relative-to="${1%/*}" "$own")
    patchelf --set-rpath "$folder:$system:$folder/spare" "$1"
}

mkdir -p "$spare" "$licences"
cp -rL /usr/share/common-licenses "$licences"
cat >"$licences/sources.txt" <<'EOF'
These files come from Debian's packages. Only the libraries' search paths have been changed.
The licence of each is in the folder named for its package, and `apt-get source SOURCE=VERSION` fetches its source.

EOF

unread=()
for program in "$prefix"/bin/*; do
    carry "$program" "$own"
    set_runpath "$program"
done
for ((next = 0; next < ${#unread[@]}; ++next)); do
    carry "${unread[next]}" "$spare"
    set_runpath "${unread[next]}"
done

if [[ -e $prefix/bin/stockade ]]; then
    for font in /usr/share/fonts/truetype/dejavu/DejaVu{Sans,Sans-Bold,Serif-Bold}.ttf; do
        install -D -m 644 -t "$prefix/share/stockade/fonts" "$font"
        credit "$font"
    done
    install "$(dirname "$0")/add-to-menu" "$prefix"
fi
