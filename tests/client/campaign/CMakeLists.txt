if(NOT STOCKADE_CLIENT)
    return()
endif()
stockade_tests(campaign USES stockade::profile stockade::content stockade::match)
