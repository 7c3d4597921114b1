stockade_layer(nav USES stockade::world)
