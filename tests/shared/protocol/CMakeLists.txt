stockade_tests(protocol USES stockade::protocol)
