"""Checks the format and style of all code. Run it as ./run lint [--fix] [PATH...]."""

import argparse
import re
import subprocess
import sys
from pathlib import Path

from layers import check_layers
from names import check_names
from tidy import ROOT, Source, compile_flags, tidy

WINDOWS_ONLY = re.compile(r"(^|/)windows/|_windows(_test)?\.cpp$")


def project_files(paths: list[str]) -> list[Path]:
    command = ["git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", "--", *paths]
    names = subprocess.check_output(command, cwd=ROOT, text=True).split("\0")
    return [ROOT / name for name in names if (ROOT / name).is_file()]


def check(command: list[str], files: list[Path]) -> bool:
    return not files or subprocess.run([*command, *files], cwd=ROOT).returncode == 0


def is_shell_script(path: Path) -> bool:
    with path.open("rb") as file:
        return path.suffix == ".sh" or re.match(rb"#!.*\b(ba)?sh\b", file.readline(80)) is not None


def tidy_built(paths: list[Path], build: Path, *extra_flags: str) -> bool:
    flags = compile_flags(build)
    unbuilt = [path for path in paths if path not in flags]
    for path in unbuilt:
        print(f"{path}: no target builds this file")
    return tidy([Source(path, flags[path] + extra_flags) for path in paths if path in flags]) and not unbuilt


def main() -> int:
    parser = argparse.ArgumentParser(prog="./run lint", description=__doc__)
    parser.add_argument("--fix", action="store_true", help="reformat the C++ instead of checking its format")
    parser.add_argument("--windows", type=Path, metavar="BUILD",
                        help="only run clang-tidy on the sources for Windows alone, as this build folder compiles them")
    parser.add_argument("paths", nargs="*", help="folders or files, from the top of the repository")
    arguments = parser.parse_args()
    files = project_files(arguments.paths)
    cpp = [path for path in files if path.suffix in (".cpp", ".hpp")]
    python = [path for path in files if path.suffix == ".py"]
    sources = [path for path in cpp if path.suffix == ".cpp"]
    windows = [path for path in sources if WINDOWS_ONLY.search(path.relative_to(ROOT).as_posix())]
    if arguments.windows:
        results = [tidy_built(windows, arguments.windows, "--target=x86_64-w64-mingw32")]
    else:
        results = [
            check(["clang-format-19", *(["-i"] if arguments.fix else ["--dry-run", "--Werror"])], cpp),
            check_layers(ROOT, cpp),
            check_names(ROOT, cpp),
            check(["shellcheck", "--external-sources"], [path for path in files if is_shell_script(path)]),
            check(["flake8"], python),
            check(["mypy", "--strict", "--no-error-summary", "--cache-dir=build/mypy"], python),
            tidy_built([path for path in sources if path not in windows], ROOT / "build"),
        ]
    print("Lint passed." if all(results) else "Lint failed.")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
