stockade_fuzzer(replay USES stockade::link)
