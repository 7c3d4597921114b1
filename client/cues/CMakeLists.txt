stockade_layer(cues USES stockade::world)
