if(NOT STOCKADE_CLIENT)
    return()
endif()
stockade_tests(ui USES stockade::ui stockade::content)
