stockade_tests(replicate USES stockade::replicate)
