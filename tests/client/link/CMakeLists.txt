stockade_tests(link USES stockade::playtest)
