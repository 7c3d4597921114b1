if(STOCKADE_CLIENT)
    stockade_tests(audio USES stockade::audio stockade::test_scene)
endif()
