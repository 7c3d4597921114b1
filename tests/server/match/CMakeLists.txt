stockade_tests(match USES stockade::arena stockade::playtest)
