stockade_layer(world USES stockade::math)
