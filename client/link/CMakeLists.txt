stockade_layer(link USES stockade::protocol stockade::net PRIVATE stockade::os)
