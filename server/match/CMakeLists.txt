stockade_layer(match USES stockade::sim stockade::pilot PRIVATE stockade::ai stockade::script fmt::fmt)
