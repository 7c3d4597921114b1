stockade_tests(net USES stockade::link_sim stockade::loopback)
