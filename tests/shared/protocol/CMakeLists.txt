stockade_tests(protocol USES stockade::protocol stockade::sample_media)
