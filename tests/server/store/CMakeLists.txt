stockade_tests(store USES stockade::store)
