stockade_layer(hub USES stockade::net)
