stockade_tests(host USES stockade::host stockade::ledger stockade::link_sim stockade::os)
