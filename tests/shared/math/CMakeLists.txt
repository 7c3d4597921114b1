stockade_tests(math USES stockade::math)
