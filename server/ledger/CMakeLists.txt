stockade_layer(ledger USES stockade::host PRIVATE fmt::fmt)
