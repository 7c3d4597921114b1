find_package(cereal REQUIRED)
stockade_layer(protocol USES stockade::world cereal::cereal)
