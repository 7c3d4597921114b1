"""Checks the format and style of all code. Run it as ./run lint [--fix] [PATH...].

clang-tidy spends most of its time in library headers, so sources that compile with the same flags are checked
together as one unit. A source that has passed is skipped until it, a header it includes, or a setting changes.
"""

import argparse
import functools
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from layers import check_layers
from names import check_names

ROOT = Path(__file__).resolve().parent.parent
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "stockade-lint"
BATCH_SIZE = 16
Flags = tuple[str, ...]


def project_files(paths: list[str]) -> list[Path]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *paths]
    names = subprocess.check_output(command, cwd=ROOT, text=True).split("\0")
    return [ROOT / name for name in names if (ROOT / name).is_file()]


def check(command: list[str], files: list[Path]) -> bool:
    return not files or subprocess.run([*command, *files], cwd=ROOT).returncode == 0


def is_shell_script(path: Path) -> bool:
    with path.open("rb") as file:
        return re.match(rb"#!.*\b(ba)?sh\b", file.readline(80)) is not None


def compile_flags() -> dict[Path, Flags]:
    flags = {}
    for entry in json.loads((ROOT / "build/compile_commands.json").read_text()):
        words = shlex.split(re.sub(r"-include \S+/cmake_pch\.hxx", "", entry["command"]))
        flags[Path(entry["file"]).resolve()] = tuple(words[1:words.index("-o")])
    return flags


@functools.cache
def with_headers(path: Path) -> frozenset[Path]:
    included = (ROOT / name for name in re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE))
    return frozenset([path]).union(*(with_headers(header) for header in included if header.is_file()))


@functools.cache
def tidy_settings() -> bytes:
    version = subprocess.check_output(["clang-tidy-19", "--version"]).splitlines()[0]
    return version + (ROOT / ".clang-tidy").read_bytes()


def pass_mark(source: Path, flags: Flags) -> Path:
    digest = hashlib.sha256(tidy_settings() + " ".join(flags).replace(str(ROOT), "").encode())
    for path in sorted(with_headers(source)):
        digest.update(path.read_bytes())
    return PASSED / digest.hexdigest()


def tidy(sources: list[Path], flags: Flags) -> bool:
    marks = [pass_mark(source, flags) for source in sources]
    with tempfile.NamedTemporaryFile("w", suffix=".cpp") as unit:
        unit.writelines(f'#include "{source}" // NOLINT(bugprone-suspicious-include)\n' for source in sources)
        unit.flush()
        command = ["clang-tidy-19", "--quiet", f"--config-file={ROOT}/.clang-tidy", unit.name, "--", *flags, "-w"]
        result = subprocess.run(command, capture_output=True, text=True)
    if "clang-diagnostic-error" in result.stdout and len(sources) > 1:
        # Private names of two files may clash in one unit.
        half = len(sources) // 2
        return all([tidy(sources[:half], flags), tidy(sources[half:], flags)])
    if result.returncode != 0:
        print(result.stdout or result.stderr, flush=True)
        return False
    for mark in marks:
        mark.touch()
    return True


def tidy_all(sources: list[Path]) -> bool:
    PASSED.mkdir(parents=True, exist_ok=True)
    flags = compile_flags()
    unbuilt = [source for source in sources if source not in flags]
    for source in unbuilt:
        print(f"{source}: no target builds this file")
    groups: dict[tuple[Path, Flags], list[Path]] = defaultdict(list)
    for source in sources:
        if source in flags and not pass_mark(source, flags[source]).exists():
            groups[source.parent, flags[source]].append(source)
    print(f"clang-tidy: {sum(map(len, groups.values()))} of {len(sources)} sources to check", flush=True)
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        jobs = [pool.submit(tidy, group[start:start + BATCH_SIZE], group_flags)
                for (_, group_flags), group in groups.items() for start in range(0, len(group), BATCH_SIZE)]
    return all(job.result() for job in jobs) and not unbuilt


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run lint", description=__doc__)
    parser.add_argument("--fix", action="store_true", help="reformat the C++ instead of checking its format")
    parser.add_argument("paths", nargs="*", help="folders or files, from the top of the repository")
    arguments = parser.parse_args()
    files = project_files(arguments.paths)
    cpp = [path for path in files if path.suffix in (".cpp", ".hpp")]
    python = [path for path in files if path.suffix == ".py"]
    results = [
        check(["clang-format-19", *(["-i"] if arguments.fix else ["--dry-run", "--Werror"])], cpp),
        check_layers(ROOT, cpp),
        check_names(ROOT, cpp),
        check(["shellcheck"], [path for path in files if is_shell_script(path)]),
        check(["flake8"], python),
        check(["mypy", "--strict", "--no-error-summary", "--cache-dir=build/mypy"], python),
        tidy_all([path for path in cpp if path.suffix == ".cpp"]),
    ]
    print("Lint passed." if all(results) else "Lint failed.")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
