stockade_fuzzer(query USES stockade::net PkgConfig::ENET)
# It uses ENet without a socket, so nothing else would bring in our platform layer for a static ENet.
target_link_options(fuzz_query PRIVATE LINKER:--undefined=enet_time_get)
