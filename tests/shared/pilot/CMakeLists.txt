stockade_tests(pilot USES stockade::pilot)
