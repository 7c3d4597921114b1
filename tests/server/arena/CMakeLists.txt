stockade_layer(arena USES stockade::match stockade::content stockade::test_support)
