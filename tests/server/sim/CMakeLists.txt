stockade_tests(sim USES stockade::arena)
