stockade_tests(net USES stockade::link_sim stockade::loopback)
if(NOT WIN32)
    # resolver_test.cpp stands in for the name servers.
    target_link_options(net_tests PRIVATE LINKER:--wrap=getaddrinfo)
endif()
