stockade_layer(hub_sim USES stockade::hub)
