stockade_fuzzer(hub USES stockade::hub_sim)
