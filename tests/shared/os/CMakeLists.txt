stockade_tests(os USES stockade::os)
