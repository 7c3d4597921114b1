#include "shared/protocol/encoding/archive.hpp"

#include <algorithm>
#include <array>
#include <bit>

namespace stockade {

void ArchiveWriter::insertNumber(std::size_t at, std::uint64_t value) {
    do {
        const auto byte = static_cast<std::uint8_t>(value < 0x80 ? value : value | 0x80U);
        out_.insert(out_.begin() + static_cast<std::ptrdiff_t>(at++), byte);
        value >>= 7U;
    } while (value != 0);
}

void writeReal(ArchiveWriter& archive, float value) {
    const float most = ArchiveReader::maxMagnitude;
    archive.raw(std::bit_cast<std::array<std::uint8_t, 4>>(std::isnan(value) ? 0 : std::clamp(value, -most, most)));
}

ByteView ArchiveReader::raw(std::uint64_t count) {
    if (count > left_.size()) throw cereal::Exception("cut short");
    return std::exchange(left_, left_.subspan(count)).first(count);
}

std::uint64_t ArchiveReader::number(std::uint64_t most) {
    std::uint64_t value = 0;
    for (unsigned shift = 0;; shift += 7) {
        const std::uint64_t byte = raw(1)[0];
        if (shift == 63 && byte > 1) throw cereal::Exception("a number of over 64 bits");
        value |= (byte & 0x7FU) << shift;
        if (byte < 0x80) break;
    }
    if (value > most) throw cereal::Exception("a number out of range");
    return value;
}

float ArchiveReader::real() {
    std::array<std::uint8_t, 4> bytes{};
    std::copy_n(raw(bytes.size()).begin(), bytes.size(), bytes.begin());
    const auto value = std::bit_cast<float>(bytes);
    if (std::isnan(value) || std::abs(value) > maxMagnitude) throw cereal::Exception("a float out of range");
    return value;
}

std::size_t ArchiveReader::count(std::size_t itemSize) {
    const std::uint64_t items = number();
    if (items > left_.size() || items > memoryBudget_ / itemSize) throw cereal::Exception("too long a list");
    memoryBudget_ -= items * itemSize;
    return items;
}

} // namespace stockade
