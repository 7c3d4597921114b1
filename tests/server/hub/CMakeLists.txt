stockade_tests(hub USES stockade::hub_sim)
