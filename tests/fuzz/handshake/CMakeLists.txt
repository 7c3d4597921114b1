stockade_fuzzer(handshake USES stockade::net)
