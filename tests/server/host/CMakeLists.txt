stockade_tests(host USES stockade::host stockade::link_sim stockade::os)
