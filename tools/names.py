"""Finds types of one name in two files. A linker takes their inline members for the same, and says nothing."""

import re
from collections import defaultdict
from pathlib import Path

# clang-format leaves only what is at namespace scope unindented.
TYPE = re.compile(r"(?:struct|class|enum class|enum|union) (?:alignas\(\d+\) )?(\w+)(?: final)?(?: :[^:].*)? \{")
OPENS = re.compile(r"namespace ([\w:]+ )?\{$")


def types_in(path: Path) -> list[str]:
    scopes: list[str | None] = []
    names = []
    for line in path.read_text().splitlines():
        if opened := OPENS.match(line):
            scopes.append(opened[1])
        elif line.startswith("} // namespace"):
            scopes.pop()
        elif (found := TYPE.match(line)) and None not in scopes:
            names.append("::".join([*(scope.strip() for scope in scopes if scope), found[1]]))
    return names


def check_names(root: Path, files: list[Path]) -> bool:
    places = defaultdict(set)
    for path in files:
        for name in types_in(path):
            places[name].add(path.relative_to(root).as_posix())
    clashes = {name: paths for name, paths in places.items() if len(paths) > 1}
    for name, paths in clashes.items():
        print(f"{name} is defined in {' and '.join(sorted(paths))}")
    return not clashes
