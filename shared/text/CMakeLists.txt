find_package(ICU REQUIRED COMPONENTS uc i18n)
stockade_layer(text USES stockade::world PRIVATE ICU::i18n ICU::uc fmt::fmt)
