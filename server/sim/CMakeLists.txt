stockade_layer(sim USES stockade::world PRIVATE Threads::Threads)
