stockade_tests(cues USES stockade::tableau)
