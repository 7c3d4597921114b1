stockade_tests(link USES stockade::bot stockade::playtest stockade::sample_media)
