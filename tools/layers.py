"""Holds the code's includes to the table of layers in docs/architecture.md, and keeps the system in shared/os."""

import re
from pathlib import Path

ROW = re.compile(r"^\| `(\w+/\w+)` \|.*\| *(\w*) *\|$", re.MULTILINE)
INCLUDE = re.compile(r'^\s*#\s*include\s*[<"]([^>"]+)[>"]', re.MULTILINE)
LAYER = re.compile(r"(shared|server|client)/\w+(?=/)")
IMPURE = re.compile(r"(chrono|ctime|cstdio|fstream|iostream|filesystem|random|unistd\.h)$|(sys|enet|spdlog)/")
# The one exception to keeping the programs apart: the window reads maps and saves for its menus.
BORROWED = {"client/app": ("server/content", "server/store")}

PLATFORM = "shared/os"
# C++20's library, less <csignal>: signals are the platform layer's.
STANDARD = frozenset("""
    algorithm any array atomic barrier bit bitset cassert cctype cerrno cfenv cfloat charconv chrono cinttypes climits
    clocale cmath compare complex concepts condition_variable coroutine cstdarg cstddef cstdint cstdio cstdlib cstring
    ctime cuchar cwchar cwctype deque exception execution filesystem format forward_list fstream functional future
    initializer_list iomanip ios iosfwd iostream istream iterator latch limits list locale map memory memory_resource
    mutex new numbers numeric optional ostream queue random ranges ratio regex scoped_allocator semaphore set
    shared_mutex source_location span sstream stack stdexcept stop_token streambuf string string_view syncstream
    system_error thread tuple type_traits typeindex typeinfo unordered_map unordered_set utility valarray variant
    vector version""".split())
# The libraries that the programs use, by their folder or their one header.
LIBRARIES = frozenset("""
    SDL.h freetype ft2build.h hb.h
    CLI SFML SQLiteCpp cereal enet fmt miniupnpc nlohmann prometheus spdlog toml++ unicode
    alc.h expat.h fribidi.h httplib.h lauxlib.h lua.h lualib.h microhttpd.h png.h pugixml.hpp sodium.h sqlite3.h
    zlib.h zstd.h zstd_errors.h""".split())
# The server links the platform layer and must need no display, so the window's layers have sources of their own for
# each system.
DESKTOP_SOURCE = re.compile(r"client/(app|audio|render)/.*_(linux|x11|windows)\.cpp")
# These hold system types, for the platform layer's own sources.
PLATFORM_PRIVATE = frozenset(f"{PLATFORM}/{name}.hpp" for name in (
    "file_request", "per_system", "sockets/socket_address", "windows/pipes", "windows/win32"))
PATH_TO_TEXT = re.compile(r"(\.|->)(generic_)?(u8)?string\(\)")
PATH_TEXT_FILE = f"{PLATFORM}/paths.hpp"


def is_system_header(header: str) -> bool:
    if LAYER.match(header):
        return header in PLATFORM_PRIVATE
    return header not in STANDARD and header.split("/")[0] not in LIBRARIES


def may_use_system(name: str, header: str) -> bool:
    if name.startswith(f"{PLATFORM}/"):
        return name.endswith(".cpp") or name in PLATFORM_PRIVATE
    return DESKTOP_SOURCE.fullmatch(name) is not None and header not in PLATFORM_PRIVATE


def objection(kinds: dict[str, str], layer: str, header: str) -> str | None:
    if header.startswith("SFML/") and kinds[layer] != "SFML":
        return "is not one of the SFML layers"
    found = LAYER.match(header)
    if kinds[layer] == "pure" and (IMPURE.match(header) or (found and kinds.get(found[0]) != "pure")):
        return "must stay pure"
    if found and found[1] not in ("shared", layer.split("/")[0]) and found[0] not in BORROWED.get(layer, ()):
        return "is part of another program"
    if found and found[0] not in list(kinds)[:list(kinds).index(layer) + 1]:
        return "may include only the layers above it"
    return None


def faults_in(kinds: dict[str, str], name: str, text: str) -> list[str]:
    found = LAYER.match(name)
    if not found:
        return []
    if found[0] not in kinds:
        return [f"{name}: {found[0]} is not in docs/architecture.md"]
    faults = []
    for header in INCLUDE.findall(text):
        if is_system_header(header) and not may_use_system(name, header):
            faults.append(f"{name}: includes {header}, but only the sources of {PLATFORM} may include system headers"
                          " (a new library goes in tools/layers.py)")
        elif reason := objection(kinds, found[0], header):
            faults.append(f"{name}: includes {header}, but {found[0]} {reason}")
    if name != PATH_TEXT_FILE and PATH_TO_TEXT.search(text):
        faults.append(f"{name}: turns a path into text without pathText, of {PATH_TEXT_FILE}")
    return faults


def check_layers(root: Path, files: list[Path]) -> bool:
    kinds = dict(ROW.findall((root / "docs/architecture.md").read_text()))
    faults = [fault for path in files
              for fault in faults_in(kinds, path.relative_to(root).as_posix(), path.read_text())]
    for fault in faults:
        print(fault)
    return not faults
