stockade_fuzzer(link USES stockade::link stockade::link_sim stockade::pilot)
