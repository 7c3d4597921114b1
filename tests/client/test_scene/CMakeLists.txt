stockade_layer(test_scene USES stockade::cues stockade::test_support PRIVATE stockade::content)
