if(NOT STOCKADE_CLIENT)
    return()
endif()
stockade_layer(virtual_pad USES PkgConfig::sdl2)
