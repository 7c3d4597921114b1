stockade_fuzzer(media USES stockade::link stockade::sample_media)
