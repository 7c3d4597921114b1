stockade_layer(replicate USES stockade::protocol stockade::net PRIVATE stockade::match)
