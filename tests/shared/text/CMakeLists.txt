stockade_tests(text USES stockade::text)
