stockade_fuzzer(requests USES stockade::arena stockade::link_sim stockade::replicate)
