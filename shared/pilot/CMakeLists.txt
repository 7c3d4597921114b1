stockade_layer(pilot USES stockade::world stockade::nav)
