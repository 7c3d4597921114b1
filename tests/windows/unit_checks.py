"""The quick tests, and the fuzzers' seeds, as they were built for Windows."""

import json

from builds import CROSS_BUILD, ROOT, Check, output_of, report, windows_path


class UnitTests(Check):
    def test_each_program_of_tests_passes(self) -> None:
        programs = sorted(CROSS_BUILD.glob("tests/*_tests.exe"))
        self.assertGreater(len(programs), 15)
        for program in programs:
            with self.subTest(program.stem):
                results = self.scratch / f"{program.stem}.json"
                output_of("wine", program, "--gtest_brief=1", f"--gtest_output=json:{windows_path(results)}")
                tests = [test for suite in json.loads(results.read_text())["testsuites"] for test in suite["testsuite"]]
                skipped = sum(test["result"] != "COMPLETED" for test in tests)
                report(f"{program.stem}: {len(tests) - skipped} passed, {skipped} skipped")
                self.assertGreater(len(tests), skipped)

    def test_each_fuzzer_takes_its_seeds(self) -> None:
        programs = sorted(CROSS_BUILD.glob("tests/fuzz_*.exe"))
        self.assertGreater(len(programs), 5)
        for program in programs:
            with self.subTest(program.stem):
                seeds = ROOT / "tests/fuzz" / program.stem.removeprefix("fuzz_") / "seeds"
                output_of("wine", program, windows_path(seeds))
