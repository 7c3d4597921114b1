stockade_layer(match USES stockade::sim stockade::pilot PRIVATE stockade::ai fmt::fmt)
