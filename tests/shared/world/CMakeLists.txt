stockade_tests(world USES stockade::world)
