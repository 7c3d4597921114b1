"""Shows that tools/tidy.py puts every source in one unit, and keeps apart those whose private names clash."""

import tempfile
import unittest
from pathlib import Path

from tidy import MOST_IN_UNIT, Source, in_units, names_in, split_unit


def units_of(*private_parts: str) -> list[list[int]]:
    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder) / f"{number:04}.cpp" for number in range(len(private_parts))]
        for path, part in zip(paths, private_parts):
            path.write_text(f"namespace {{\n{part}\n}} // namespace\n")
        return [[int(source.path.stem) for source in unit] for unit in in_units([Source(path, ()) for path in paths])]


class TidyTest(unittest.TestCase):
    def test_each_kind_of_declaration_is_seen(self) -> None:
        for line in ("constexpr int it = 3;", "const Vec2 it{1, 2};", "struct it {", "enum class it { A };",
                     "using it = Other::State;", "std::vector<int> it(int count) {", "[[nodiscard]] bool it();",
                     "constexpr Member it[] = {"):
            self.assertEqual(names_in(line), {"it"}, line)

    def test_members_locals_and_tests_are_not(self) -> None:
        self.assertEqual(names_in("void Match::step(int it) {\n    int local = 1;\nTEST(Suite, Name) {"), set())

    def test_sources_that_clash_are_kept_apart(self) -> None:
        self.assertEqual(units_of("int a = 1;", "int a = 2;", "int b = 1;"), [[0, 2], [1]])

    def test_a_source_whose_names_could_break_later_ones_goes_last(self) -> None:
        self.assertEqual(units_of("#include <X11/Xlib.h>", "using enum Cue::Type;", "int a = 1;"), [[2, 1, 0]])

    def test_a_full_unit_starts_another_and_no_source_is_lost(self) -> None:
        self.assertEqual(units_of(*[""] * (MOST_IN_UNIT + 1)), [list(range(MOST_IN_UNIT)), [MOST_IN_UNIT]])

    def test_a_unit_that_does_not_compile_is_split_at_its_errors_or_else_in_half(self) -> None:
        a, b, c, d = sources = [Source(Path(f"/{name}.cpp"), ()) for name in "abcd"]
        self.assertEqual(split_unit(sources, "/b.cpp:1:2: error: no [clang-diagnostic-error]\n"), [[a, c, d], [b]])
        self.assertEqual(split_unit(sources, "/b.hpp:1:2: error: no [clang-diagnostic-error]\n"), [[a, b], [c, d]])


if __name__ == "__main__":
    unittest.main()
