stockade_layer(tableau USES stockade::cues stockade::test_support PRIVATE stockade::content)
