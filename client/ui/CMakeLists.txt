if(NOT STOCKADE_CLIENT)
    return()
endif()
stockade_layer(ui USES stockade::profile stockade::net stockade::nav
               PRIVATE stockade::audio stockade::os stockade::protocol fmt::fmt)
