if(STOCKADE_CLIENT)
    stockade_tests(audio USES stockade::audio stockade::sample_media stockade::test_scene)
endif()
