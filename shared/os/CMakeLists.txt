find_package(ICU REQUIRED COMPONENTS uc)
stockade_layer(os USES stockade::world PRIVATE fmt::fmt Threads::Threads ICU::uc)
set_source_files_properties(version.cpp PROPERTIES COMPILE_DEFINITIONS STOCKADE_VERSION="${PROJECT_VERSION}")
