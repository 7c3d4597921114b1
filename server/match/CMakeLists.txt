stockade_layer(match USES stockade::sim PRIVATE stockade::ai stockade::pilot fmt::fmt)
