find_package(cereal REQUIRED)
find_package(ZLIB REQUIRED)
stockade_layer(protocol USES stockade::world cereal::cereal PRIVATE ZLIB::ZLIB)
