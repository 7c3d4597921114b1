find_package(PNG REQUIRED)
find_package(ZLIB REQUIRED)
stockade_layer(sample_media USES stockade::protocol PRIVATE PNG::PNG ZLIB::ZLIB)
