stockade_fuzzer(rules USES stockade::content)
