stockade_tests(bot USES stockade::bot stockade::playtest)
