if(NOT STOCKADE_CLIENT)
    return()
endif()
stockade_layer(ui USES stockade::profile stockade::net PRIVATE stockade::os fmt::fmt)
