#!/usr/bin/env bash
# libraries.sh [NAME...]: cross-builds the libraries of the Windows programs, or those named, from Debian's source
# packages into build-windows/libraries/prefix. A library is built again only when its function here has changed.
# shellcheck disable=SC2317 # The functions are called by name.
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
root=$(readlink -f "$here/../..")
work=$root/build-windows/libraries
prefix=$work/prefix
host=x86_64-w64-mingw32
jobs=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}
flags="-O1 -ffunction-sections -D_WIN32_WINNT=0x0A00"

# In the order of building. Each is the name of a Debian source package, and of a function below.
libraries=(fmtlib libuv1 icu enet libsodium libzstd expat libpng1.6 pugixml sqlite3 sqlitecpp libmicrohttpd miniupnpc
    lua5.4 prometheus-cpp cpp-httplib libcereal cli11 nlohmann-json3 tomlplusplus googletest rapidcheck
    spdlog freetype harfbuzz fribidi libogg libvorbis flac openal-soft libsfml libsdl2)
# These come from Debian 13, and the rest from Debian 12.
newer=" enet expat libcereal tomlplusplus rapidcheck openal-soft libsfml "
only_for_tests=" googletest rapidcheck "

# with_cmake SOURCE [OPTION...]
with_cmake() {
    cmake -S "$1" -B built -G Ninja --toolchain "$root/cmake/MingwToolchain.cmake" --install-prefix "$prefix" \
        -DCMAKE_BUILD_TYPE=Release -DCMAKE_{C,CXX}_FLAGS_RELEASE="$flags -DNDEBUG" \
        -DCMAKE_{C,CXX}_COMPILER_LAUNCHER=ccache -DBUILD_SHARED_LIBS=OFF -DBUILD_TESTING=OFF "${@:2}"
    cmake --build built --parallel "$jobs" --target install
}

with_configure() {
    ./configure --host=$host --prefix="$prefix" --disable-shared --disable-dependency-tracking \
        CC="$host-gcc-posix" CFLAGS="$flags" "$@"
}

# describe NAME LIBS [CFLAGS]: a pkg-config file, for a library whose build writes none or a wrong one.
describe() {
    printf 'Name: %s\nDescription: %s\nVersion: %s\nCflags: -I%s/include %s\nLibs: -L%s/lib %s\n' "$1" "$1" \
        "$(dpkg-parsechangelog -S Version)" "$prefix" "${3:-}" "$prefix" "$2" >"$prefix/lib/pkgconfig/$1.pc"
}

build_fmtlib() { with_cmake . -DFMT_DOC=OFF -DFMT_TEST=OFF; }
build_libuv1() {
    cmake -S . -B built -G Ninja --toolchain "$root/cmake/MingwToolchain.cmake" -DCMAKE_C_FLAGS="-O1" -DBUILD_TESTING=OFF
    cmake --build built --parallel "$jobs" --target uv_a
    cp -r include/* "$prefix/include"
    cp built/libuv_a.a "$prefix/lib/libuv.a"
    describe libuv "-luv -lpsapi -liphlpapi -luserenv -lws2_32"
}
build_icu() { with_cmake "$here/icu" -DICU="$PWD/source"; }
build_enet() {
    with_cmake . -DCMAKE_C_FLAGS_RELEASE=-O2
    # shared/net/enet/enet_seam.cpp defines these in ENet's place.
    $host-objcopy --localize-symbol=enet_{time_get,socket_{create,set_option,destroy,send,receive}} \
        built/libenet.a "$prefix/lib/libenet.a"
    describe libenet "-lenet -lwinmm -lws2_32"
}
build_libsodium() {
    autoreconf --install
    with_configure --disable-ssp --disable-pie CFLAGS=-O2
    make -j"$jobs" -C src install
    describe libsodium -lsodium -DSODIUM_STATIC
}
build_libzstd() {
    with_cmake build/cmake -DZSTD_BUILD_{PROGRAMS,SHARED}=OFF -DZSTD_{LEGACY,MULTITHREAD}_SUPPORT=OFF
}
build_expat() { with_cmake expat -DEXPAT_BUILD_{TOOLS,EXAMPLES,TESTS,DOCS}=OFF -DEXPAT_SHARED_LIBS=OFF; }
build_libpng1.6() { with_cmake . -DPNG_{SHARED,TESTS,EXECUTABLES}=OFF; }
build_pugixml() { with_cmake .; }
build_sqlite3() {
    ./configure --disable-tcl
    make sqlite3.c
    # shellcheck disable=SC2086
    $host-gcc-posix $flags -DSQLITE_OMIT_LOAD_EXTENSION -DSQLITE_ENABLE_COLUMN_METADATA -c sqlite3.c
    $host-ar rcs "$prefix/lib/libsqlite3.a" sqlite3.o
    cp sqlite3.h "$prefix/include"
}
build_sqlitecpp() {
    with_cmake . -DSQLITECPP_{INTERNAL_SQLITE,RUN_CPPLINT,RUN_CPPCHECK,USE_STACK_PROTECTION}=OFF \
        -DSQLITE_OMIT_LOAD_EXTENSION=ON
}
build_libmicrohttpd() {
    with_configure --disable-{doc,examples,curl,https,bauth,dauth,postprocessor,httpupgrade,nls}
    make -j"$jobs" -C src install
    describe libmicrohttpd "-lmicrohttpd -lws2_32"
}
build_miniupnpc() {
    with_cmake . -DUPNPC_BUILD_{SHARED,TESTS,SAMPLE}=OFF
    describe miniupnpc "-lminiupnpc -liphlpapi -lws2_32" -DMINIUPNP_STATICLIB
}
build_lua5.4() {
    # As C++, like Debian's lua5.4-c++. Debian's luaconf.h includes a header that only its own build writes.
    echo '#define DEB_HOST_MULTIARCH ""' >src/lua5.4-deb-multiarch.h
    rm src/lua.c src/luac.c
    # shellcheck disable=SC2086
    $host-g++-posix $flags -O2 -x c++ -c src/*.c
    $host-ar rcs "$prefix/lib/liblua5.4-c++.a" ./*.o
    install -D -m 644 -t "$prefix/include/lua5.4" src/{lua,luaconf,lualib,lauxlib,lua5.4-deb-multiarch}.h src/lua.hpp
    describe lua5.4-c++ -llua5.4-c++ "-I$prefix/include/lua5.4"
}
build_prometheus-cpp() {
    with_cmake . -DENABLE_{PULL,PUSH,COMPRESSION,TESTING}=OFF -DUSE_THIRDPARTY_LIBRARIES=OFF
    describe prometheus-cpp-core -lprometheus-cpp-core
}
build_cpp-httplib() {
    cp httplib.h "$prefix/include"
    describe cpp-httplib -lws2_32
}
build_libcereal() { with_cmake . -DJUST_INSTALL_CEREAL=ON; }
build_cli11() { with_cmake . -DCLI11_BUILD_{TESTS,EXAMPLES,DOCS}=OFF; }
build_nlohmann-json3() { with_cmake . -DJSON_BuildTests=OFF; }
build_tomlplusplus() { with_cmake .; }
build_googletest() { with_cmake . -DCMAKE_CXX_FLAGS_RELEASE=-O0 -Dgtest_disable_pthreads=ON; }
build_rapidcheck() { with_cmake . -DCMAKE_CXX_FLAGS_RELEASE=-O0 -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0; }
build_spdlog() {
    # Its sinks are templates, and the window uses one. The headers are all that it needs.
    cp -r include/spdlog "$prefix/include"
    mkdir -p "$prefix/lib/cmake/spdlog"
    echo "add_library(spdlog::spdlog INTERFACE IMPORTED)
          target_compile_definitions(spdlog::spdlog INTERFACE SPDLOG_FMT_EXTERNAL)" \
        >"$prefix/lib/cmake/spdlog/spdlog-config.cmake"
}
build_freetype() { with_cmake . -DFT_DISABLE_{BZIP2,BROTLI,HARFBUZZ}=ON; }
build_harfbuzz() {
    # shellcheck disable=SC2086
    $host-g++-posix $flags -std=c++17 -fno-exceptions -fno-rtti -DHAVE_FREETYPE -I"$prefix/include/freetype2" \
        -Wa,-mbig-obj -c src/harfbuzz.cc
    $host-ar rcs "$prefix/lib/libharfbuzz.a" harfbuzz.o
    install -D -t "$prefix/include/harfbuzz" src/hb*.h
    describe harfbuzz "-lharfbuzz -lfreetype" "-I$prefix/include/harfbuzz"
}
build_fribidi() {
    with_configure --disable-debug
    make -C gen.tab
    make -j"$jobs" -C lib install
    describe fribidi -lfribidi "-I$prefix/include/fribidi -DFRIBIDI_LIB_STATIC"
}
build_libogg() { with_cmake . -DINSTALL_DOCS=OFF; }
build_libvorbis() { with_cmake .; }
build_flac() {
    with_cmake . -DBUILD_{CXXLIBS,PROGRAMS,EXAMPLES,DOCS}=OFF -DINSTALL_MANPAGES=OFF \
        -DWITH_{ASM,FORTIFY_SOURCE,STACK_PROTECTOR}=OFF
}
build_openal-soft() {
    with_cmake . -DALSOFT_{UTILS,EXAMPLES,EAX,EMBED_HRTF_DATA,UPDATE_BUILD_VERSION,BUILD_IMPORT_LIB}=OFF \
        -DALSOFT_BACKEND_{PIPEWIRE,PULSEAUDIO,JACK,PORTAUDIO,DSOUND,WINMM}=OFF -DALSOFT_REQUIRE_WASAPI=ON
    describe openal -lOpenAL32 "-I$prefix/include/AL"
}
build_libsfml() {
    # Debian takes these headers out, and links shared libraries in their place.
    cat debian/patches/*_unbundle_*.patch | patch -p1 --reverse
    cp -r /usr/include/stb extlibs/headers/stb_image
    cp -r /usr/include/vulkan extlibs/headers
    cp -r /usr/include/vk_video extlibs/headers/vulkan
    with_cmake . -DSFML_USE_SYSTEM_DEPS=ON -DSFML_BUILD_NETWORK=OFF -DWARNINGS_AS_ERRORS=OFF \
        -DOPENAL_LIBRARY="$prefix/lib/libOpenAL32.dll.a"
    # Here the case of a file's name matters. And for a static link, it names a target for OpenAL that it never makes.
    sed -i 's/"OpenGL32"/"opengl32"/; s/sfml_bind_dependency(TARGET OpenAL .*/find_package(OpenAL REQUIRED)/' \
        "$prefix/lib/cmake/SFML/SFMLConfigDependencies.cmake"
}
build_libsdl2() {
    with_cmake . -DSDL_{SHARED,TEST,AUDIO,RENDER,OPENGL,OPENGLES,VULKAN,RENDER_D3D,WASAPI,POWER,LOCALE,MISC}=OFF \
        -DSDL2_DISABLE_SDL2MAIN=ON
    describe sdl2 "-lSDL2 -limm32 -lole32 -loleaut32 -lsetupapi -lversion -lwinmm -luuid -ldinput8" \
        "-I$prefix/include/SDL2 -DSDL_MAIN_HANDLED"
}

# apt, with a private list of sources on the mirror that this machine already uses.
source_apt() {
    apt-get -qq -o Dir::Etc::SourceList="$work/apt/sources.list" -o Dir::Etc::SourceParts=/dev/null \
        -o Dir::State::Lists="$work/apt/lists" -o Dir::Cache="$work/apt/cache" "$@"
}

list_sources() {
    local mirror suite
    # shellcheck disable=SC2016 # apt expands it.
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' 'Created-By: Packages' | sed -n 1p)
    mkdir -p "$work/apt/lists/partial" "$work/apt/cache"
    for suite in bookworm trixie; do
        echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror $suite main"
    done >"$work/apt/sources.list"
    source_apt update
}

unpack() {
    local suite=bookworm
    [[ $newer != *" $1 "* ]] || suite=trixie
    rm -rf "$work/building/$1"
    mkdir -p "$work/building/$1"
    cd "$work/building/$1"
    source_apt source --download-only --only-source "$1/$suite"
    dpkg-source --extract --no-copy ./*.dsc source
    cd source
}

# Debian's copyright file holds the whole licence, or names one of the common ones, which are shipped too.
keep_licence() {
    [[ $only_for_tests != *" $1 "* ]] || return 0
    { dpkg-parsechangelog | grep -E '^(Source|Version):' && echo && cat debian/copyright; } >"$prefix/licences/$1.txt"
}

mkdir -p "$prefix"/{include,lib/pkgconfig,licences} "$work"/{done,logs}
# Debian has zlib for MinGW-w64. With a copy here, the static library is found before the DLL.
cp -u /usr/$host/lib/libz.a "$prefix/lib"
cp -u /usr/$host/include/z{lib,conf}.h "$prefix/include"
sed "s|/usr/$host|$prefix|" /usr/$host/lib/pkgconfig/zlib.pc >"$prefix/lib/pkgconfig/zlib.pc"
# It and the compiler's own libraries are linked in too.
for package in libz-mingw-w64-dev mingw-w64-common gcc-mingw-w64-base libstb-dev; do
    cp /usr/share/doc/$package/copyright "$prefix/licences/$package.txt"
done
install -D -m 644 -t "$prefix/licences/common" /usr/share/common-licenses/{Apache-2.0,CC0-1.0,GPL-[23],LGPL-{2,2.1,3}}

(($#)) || set -- "${libraries[@]}"
listed=false
for name in "$@"; do
    recipe=$(declare -f "build_$name")
    [[ $recipe != "$(cat "$work/done/$name" 2>/dev/null)" ]] || continue
    $listed || list_sources
    listed=true
    echo "Building $name for Windows (its log is $work/logs/$name.txt)" >&2
    (
        unpack "$name"
        "build_$name"
        keep_licence "$name"
    ) >"$work/logs/$name.txt" 2>&1
    echo "$recipe" >"$work/done/$name"
    rm -r "$work/building/$name"
done
