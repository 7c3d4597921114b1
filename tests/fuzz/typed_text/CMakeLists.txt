stockade_fuzzer(typed_text USES stockade::net)
