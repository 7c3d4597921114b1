stockade_fuzzer(udp_client USES stockade::loopback)
