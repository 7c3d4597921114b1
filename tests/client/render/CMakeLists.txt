if(STOCKADE_CLIENT)
    stockade_tests(render USES stockade::render stockade::test_scene)
endif()
