stockade_tests(ai USES stockade::arena stockade::nav)
