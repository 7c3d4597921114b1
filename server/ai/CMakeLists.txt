stockade_layer(ai USES stockade::sim stockade::nav PRIVATE fmt::fmt)
