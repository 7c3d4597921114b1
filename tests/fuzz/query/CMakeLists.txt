stockade_fuzzer(query USES stockade::net)
