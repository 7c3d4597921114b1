#!/usr/bin/env python3
"""Checks that the scene tests hold each creature to its numbers.

It raises and then lowers each number by a tenth, in a copy of the rules, and expects a scene to fail both times.
Usage: tests/server/ai/mutate_rules.py build/tests/ai_tests
"""

import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ASSETS = Path(__file__).resolve().parents[3] / "assets"

# For each table: the scenes to run, and the numbers that make the creature what it is. The rest are for balance.
PINNED = {
    "player": ("Player.*", "turn_rate"),
    "kinds.player": ("Player.*", "health speed"),
    "weapons.sword": ("Player.*", "damage reach cooldown"),
    "weapons.bow": ("Player.*", "damage"),
    "kinds.stalker": ("Stalker.*", "health speed damage cooldown reach sight cone roam_radius roam_seconds "
                      "search_turn_rate search_seconds flee_below flee_speed cover_radius regeneration safe_distance "
                      "look_ahead turn_rate"),
    "kinds.spitter": ("Spitter.*", "speed wake_gap sleep_gap chase_seconds stand_seconds"),
    "kinds.spit": ("Spitter.*", "speed"),
    "kinds.scout": ("Scout.*", "health turn_seconds"),
    "kinds.ranger": ("Ranger.*", "health"),
    "kinds.swarmling": ("Swarmling.March*", "speed"),
    "kinds.lumberjack": ("Lumberjack.*", "panic_gap panic_distance panic_spread panic_seconds check_seconds"),
}


def scaled(rules: str, table: str, key: str, factor: float) -> str:
    start = rules.index(f"\n[{table}]\n")
    end = rules.index("\n[", start + 1)
    body, count = re.subn(rf"(?m)^{key} = ([\d.]+)", lambda old: f"{key} = {float(old[1]) * factor:g}",
                          rules[start:end])
    if count != 1:
        raise SystemExit(f"the rules have no {table}.{key}")
    return rules[:start] + body + rules[end:]


def main() -> int:
    if len(sys.argv) != 2:
        raise SystemExit(__doc__)
    with tempfile.TemporaryDirectory() as folder:
        # A program looks for its assets in ../share/stockade.
        assets = Path(shutil.copytree(ASSETS, Path(folder, "share", "stockade")))
        Path(folder, "tests").mkdir()
        program = shutil.copy(sys.argv[1], Path(folder, "tests"))
        rules_file = assets / "rules" / "default.toml"
        rules = rules_file.read_text()

        def fails(text: str, scenes: str) -> bool:
            rules_file.write_text(text)
            run = subprocess.run([program, f"--gtest_filter={scenes}", "--gtest_fail_fast"], capture_output=True)
            if rules_file.name.encode() in run.stdout:
                raise SystemExit(f"the altered rules were refused:\n{run.stdout.decode()}")
            return run.returncode != 0

        if fails(rules, ":".join(scenes for scenes, _ in PINNED.values())):
            raise SystemExit("the scenes fail with the rules as they are")
        mutants = [(table, key, factor) for table, (_, keys) in PINNED.items() for key in keys.split()
                   for factor in (1.1, 0.9)]
        survivors = [mutant for mutant in mutants if not fails(scaled(rules, *mutant), PINNED[mutant[0]][0])]
    for table, key, factor in survivors:
        print(f"no scene noticed {table}.{key} times {factor}")
    print(f"{len(mutants) - len(survivors)} of {len(mutants)} changes were noticed")
    return 1 if survivors else 0


if __name__ == "__main__":
    sys.exit(main())
