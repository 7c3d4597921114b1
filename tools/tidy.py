"""Runs clang-tidy over many sources at once.

clang-tidy spends most of its time in library headers, so sources are included into a few large units, and each unit
reads those headers once. Two sources cannot share a unit if a private name of one is declared by the other, which is
seen in their text. A unit that still does not compile is split, so every source is checked in a unit that compiles, or
else alone, where its errors are reported. A source that has passed is skipped until it, a header it includes, or a
setting changes.
"""

import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "stockade-lint"
MOST_IN_UNIT = 100
# Each program defines these, so each source of a unit gets its own.
ENTRY_POINTS = ("main", "LLVMFuzzerTestOneInput", "LLVMFuzzerInitialize")
PRIVATE_PART = re.compile(r"^namespace \{$(.*?)^\} // namespace$", re.MULTILINE | re.DOTALL)
# Formatted code declares a namespace's names at the start of a line. So it does tests and members, which cannot clash.
TEST_OR_MEMBER = re.compile(r"\w+\(|[^(=]*\w::[~\w]+\(")
DECLARATION = re.compile(
    r"^(?:(?:struct|class|enum class|enum) (\w+)|(?!namespace|template)[\w\[].*? (\w+)(?:[({\[;]| =))")
Flags = tuple[str, ...]


@dataclass(frozen=True)
class Source:
    path: Path
    flags: Flags


@dataclass
class Unit:
    sources: list[Source] = field(default_factory=list)
    private: set[str] = field(default_factory=set)
    declared: set[str] = field(default_factory=set)


def compile_flags(build: Path) -> dict[Path, Flags]:
    """For each source that a build compiles, the flags that say how to read it."""
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        words = shlex.split(entry["command"].replace("-isystem ", "-isystem"))
        kept = tuple(word for word in words if word.startswith(("-D", "-U", "-I", "-isystem", "-std=")))
        flags[Path(entry["file"]).resolve()] = kept
    return flags


@functools.cache
def with_headers(path: Path) -> frozenset[Path]:
    included = (ROOT / name for name in re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE))
    return frozenset([path]).union(*(with_headers(header) for header in included if header.is_file()))


@functools.cache
def tidy_settings() -> bytes:
    version = subprocess.check_output(["clang-tidy-19", "--version"]).splitlines()[0]
    return version + (ROOT / ".clang-tidy").read_bytes()


def pass_mark(source: Source) -> Path:
    digest = hashlib.sha256(tidy_settings() + " ".join(source.flags).replace(str(ROOT), "").encode())
    for path in sorted(with_headers(source.path)):
        digest.update(path.read_bytes())
    return PASSED / digest.hexdigest()


def unit_text(sources: list[Source]) -> str:
    lines = []
    for number, source in enumerate(sources):
        lines += [f"#define {name} {name}{number}" for name in ENTRY_POINTS]
        lines.append(f'#include "{source.path}" // NOLINT(bugprone-suspicious-include)')
        lines += [f"#undef {name}" for name in ENTRY_POINTS]
    return "\n".join(lines) + "\n"


def run_clang_tidy(sources: list[Source]) -> subprocess.CompletedProcess[str]:
    flags = dict.fromkeys(flag for source in sources for flag in source.flags)
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as unit:
        unit.write(unit_text(sources))
        unit.flush()
        command = ["clang-tidy-19", "--quiet", f"--config-file={ROOT}/.clang-tidy", unit.name, "--", *flags, "-w"]
        return subprocess.run(command, capture_output=True, text=True)


def split_unit(sources: list[Source], output: str) -> list[list[Source]]:
    """Parts the sources that did not compile from the others, or else halves them."""
    named = re.findall(r"^(/.+?):\d+:\d+: error: .*\[clang-diagnostic-error\]$", output, re.MULTILINE)
    apart = [source for source in sources if str(source.path) in named]
    if not 0 < len(apart) < len(sources):
        apart = sources[len(sources) // 2:]
    return [[source for source in sources if source not in apart], apart]


def tidy_unit(sources: list[Source]) -> bool:
    marks = {source: pass_mark(source) for source in sources}
    result = run_clang_tidy(sources)
    compiled = "[clang-diagnostic-error]" not in result.stdout
    if not compiled and len(sources) > 1:
        cause = next(line for line in result.stdout.splitlines() if "[clang-diagnostic-error]" in line)
        print(f"clang-tidy: splitting a unit of {len(sources)} sources, which is slow, after {cause}", flush=True)
        return all([tidy_unit(part) for part in split_unit(sources, result.stdout)])
    faulty = {Path(name) for name in re.findall(r"^(/.+?):\d+:\d+: error", result.stdout, re.MULTILINE)}
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
    # A finding leaves the other sources passed, unless clang-tidy broke down or the finding belongs to none of them.
    read = {path for source in sources for path in with_headers(source.path)}
    if result.returncode == 0 or (result.returncode == 1 and faulty and faulty <= read):
        for source, mark in marks.items():
            if not faulty & with_headers(source.path):
                mark.touch()
    return result.returncode == 0


@functools.cache
def names_in(text: str) -> frozenset[str]:
    lines = (line for line in text.splitlines() if not TEST_OR_MEMBER.match(line))
    return frozenset(kind or other for line in lines for kind, other in DECLARATION.findall(line))


def harm_to_later_sources(source: Source) -> tuple[bool, bool]:
    """Xlib's macros, such as None and Status, break whatever comes after them, and `using enum` can too."""
    text = source.path.read_text()
    return "<X11/" in text, "\nusing enum " in text


def in_units(sources: list[Source]) -> list[list[Source]]:
    """Puts each source in the first unit where it fits. They go in order, because neighbours share most headers."""
    units: list[Unit] = []
    for source in sorted(sources, key=lambda source: source.path):
        private = names_in("".join(PRIVATE_PART.findall(source.path.read_text())))
        declared = private.union(*(names_in(path.read_text()) for path in with_headers(source.path) - {source.path}))
        fitting = (unit for unit in units
                   if len(unit.sources) < MOST_IN_UNIT and not private & unit.declared and not declared & unit.private)
        unit = next(fitting, Unit())
        if not unit.sources:
            units.append(unit)
        unit.sources.append(source)
        unit.private |= private
        unit.declared |= declared
    return [sorted(unit.sources, key=harm_to_later_sources) for unit in units]


def tidy(sources: list[Source]) -> bool:
    PASSED.mkdir(parents=True, exist_ok=True)
    waiting = [source for source in sources if not pass_mark(source).exists()]
    print(f"clang-tidy: {len(waiting)} of {len(sources)} sources to check", flush=True)
    # performance-unnecessary-value-param walks the whole unit for each of its 130 unreported findings in CLI11, so the
    # few sources that use that library stay out of the large units.
    with_cli11 = [source for source in waiting if "#include <CLI/" in source.path.read_text()]
    units = in_units([source for source in waiting if source not in with_cli11]) + [[source] for source in with_cli11]
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [pool.submit(tidy_unit, unit) for unit in units]
    return all(job.result() for job in jobs)
