stockade_layer(playtest USES stockade::arena stockade::link stockade::link_sim stockade::replicate)
