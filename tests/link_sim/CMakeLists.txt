stockade_layer(link_sim USES stockade::net PRIVATE stockade::math)
