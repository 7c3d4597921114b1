#include "shared/protocol/encoding/bits.hpp"

namespace stockade {

constinit const std::array<std::array<ShortCode, ShortCode::values>, ShortCode::orders> shortGolombCodes = [] {
    std::array<std::array<ShortCode, ShortCode::values>, ShortCode::orders> codes{};
    for (std::size_t order = 0; order < ShortCode::orders; ++order) {
        for (std::uint32_t value = 0; value < ShortCode::values; ++value) {
            BitWord word;
            word.golomb(value, static_cast<int>(order));
            codes[order][value] = {static_cast<std::uint16_t>(word.code), static_cast<std::uint16_t>(word.length)};
        }
    }
    return codes;
}();

} // namespace stockade
