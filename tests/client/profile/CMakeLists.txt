if(NOT STOCKADE_CLIENT)
    return()
endif()
stockade_tests(profile USES stockade::profile)
