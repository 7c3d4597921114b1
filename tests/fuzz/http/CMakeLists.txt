stockade_fuzzer(http USES stockade::ops stockade::loopback)
