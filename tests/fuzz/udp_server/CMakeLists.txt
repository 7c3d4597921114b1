stockade_fuzzer(udp_server USES stockade::loopback)
