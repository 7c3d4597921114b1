if(NOT STOCKADE_CLIENT)
    return()
endif()
find_package(SFML 2.5 REQUIRED COMPONENTS graphics)
find_package(OpenGL REQUIRED)
find_package(Fontconfig REQUIRED)
pkg_check_modules(fribidi REQUIRED IMPORTED_TARGET fribidi)
stockade_layer(render USES stockade::cues sfml-graphics PRIVATE stockade::os Fontconfig::Fontconfig OpenGL::GL fmt::fmt
               PkgConfig::fribidi)
