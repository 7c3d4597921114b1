stockade_fuzzer(ledger USES stockade::host)
