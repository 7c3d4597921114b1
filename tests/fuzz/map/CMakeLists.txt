stockade_fuzzer(map USES stockade::content)
