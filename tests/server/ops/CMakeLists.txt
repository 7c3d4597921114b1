if(WIN32)
    return() # These start real programs, through the Linux harness.
endif()
stockade_tests(ops USES stockade::ops stockade::harness stockade::loopback stockade::protocol PkgConfig::HTTPLIB)
add_dependencies(ops_tests stockade-server stockade-bot)
