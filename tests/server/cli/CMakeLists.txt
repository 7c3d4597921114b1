stockade_tests(cli USES stockade::cli stockade::os)
