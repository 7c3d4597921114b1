#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <vector>

namespace stockade {

/// A bit set that is scanned 56 bits at a time, which is how jump point search crosses open ground quickly.
class BitRow {
public:
    BitRow() = default;
    BitRow(std::size_t bits, bool value) : bytes_(bits / 8 + 1 + sizeof(std::uint64_t), value ? 0xFF : 0) {}

    [[nodiscard]] bool operator[](std::size_t bit) const { return ((bytes_[bit / 8] >> (bit % 8)) & 1U) != 0; }

    void set(std::size_t bit, bool value) {
        const unsigned mask = 1U << (bit % 8);
        bytes_[bit / 8] = static_cast<std::uint8_t>(value ? bytes_[bit / 8] | mask : bytes_[bit / 8] & ~mask);
    }

    /// The distance from `bit` to the first set bit at or after it. There must be one.
    [[nodiscard]] int distanceToSet(std::size_t bit) const {
        static_assert(std::endian::native == std::endian::little);
        for (int skipped = 0;; skipped += 56) {
            std::uint64_t word = 0;
            std::memcpy(&word, &bytes_[(bit + skipped) / 8], sizeof word);
            word >>= bit % 8;
            if (word != 0) return skipped + std::countr_zero(word);
        }
    }

private:
    std::vector<std::uint8_t> bytes_;
};

} // namespace stockade
