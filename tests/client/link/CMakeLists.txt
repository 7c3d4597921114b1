stockade_tests(link USES stockade::playtest stockade::bot)
