stockade_fuzzer(query USES stockade::net PkgConfig::ENET)
