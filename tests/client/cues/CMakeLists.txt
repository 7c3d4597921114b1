stockade_tests(cues USES stockade::test_scene)
