stockade_layer(sim USES stockade::world PRIVATE fmt::fmt Threads::Threads)
