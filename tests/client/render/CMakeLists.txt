if(STOCKADE_CLIENT)
    stockade_tests(render USES stockade::render stockade::sample_media stockade::test_scene)
endif()
