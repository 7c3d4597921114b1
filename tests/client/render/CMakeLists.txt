if(STOCKADE_CLIENT)
    stockade_tests(render USES stockade::render stockade::tableau)
endif()
