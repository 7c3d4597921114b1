"""Holds the code's includes to the table of layers in docs/architecture.md."""

import re
from pathlib import Path

ROW = re.compile(r"^\| `(\w+/\w+)` \|.*\| *(\w*) *\|$", re.MULTILINE)
INCLUDE = re.compile(r'^#include [<"](.+)[>"]', re.MULTILINE)
LAYER = re.compile(r"(shared|server|client)/\w+(?=/)")
IMPURE = re.compile(r"(chrono|ctime|cstdio|fstream|iostream|filesystem|random|unistd\.h)$|(sys|enet|spdlog)/")


def objection(kinds: dict[str, str], layer: str, header: str) -> str | None:
    if header.startswith("SFML/") and kinds[layer] != "SFML":
        return "is not one of the SFML layers"
    found = LAYER.match(header)
    if kinds[layer] == "pure" and (IMPURE.match(header) or (found and kinds.get(found[0]) != "pure")):
        return "must stay pure"
    if found and found[1] not in ("shared", layer.split("/")[0]):
        return "is part of another program"
    if found and found[0] not in list(kinds)[:list(kinds).index(layer) + 1]:
        return "may include only the layers above it"
    return None


def check_layers(root: Path, files: list[Path]) -> bool:
    kinds = dict(ROW.findall((root / "docs/architecture.md").read_text()))
    faults = []
    for path in files:
        name = path.relative_to(root).as_posix()
        found = LAYER.match(name)
        if found and found[0] not in kinds:
            faults.append(f"{name}: {found[0]} is not in docs/architecture.md")
        elif found:
            for header in INCLUDE.findall(path.read_text()):
                if reason := objection(kinds, found[0], header):
                    faults.append(f"{name}: includes {header}, but {found[0]} {reason}")
    for fault in faults:
        print(fault)
    return not faults
