if(WIN32)
    return() # Its TcpSocket is Linux's.
endif()
stockade_fuzzer(http USES stockade::ops stockade::loopback)
