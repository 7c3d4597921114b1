#pragma once

#include "shared/net/bytes.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

// Bit streams. Bytes fill from their lowest bit, and numbers go lowest bit first.
//
// A "small" number v of order k is an exponential Golomb code. With u = v + 2^k and w = floor(log2 u), it is w - k
// zeros, a one, and the low w bits of u.
namespace stockade {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint32_t lowBits(std::uint64_t value, int bits) {
    return static_cast<std::uint32_t>(value & ((std::uint64_t{1} << bits) - 1));
}

/// The difference of two numbers that wrap at `bits`, the short way round.
constexpr std::int32_t wrappedDifference(std::uint32_t value, std::uint32_t from, int bits) {
    return static_cast<std::int32_t>((value - from) << (32 - bits)) >> (32 - bits);
}

/// The number nearest to `near` whose low bits are these.
constexpr std::uint32_t unwrapped(std::uint32_t low, int bits, std::uint32_t near) {
    return near + static_cast<std::uint32_t>(wrappedDifference(low, near, bits));
}

/// 0, -1, 1, -2... become 0, 1, 2, 3...
constexpr std::uint32_t zigzag(std::int32_t value) {
    return (static_cast<std::uint32_t>(value) << 1U) ^ static_cast<std::uint32_t>(value >> 31);
}
constexpr std::int32_t unzigzag(std::uint32_t code) { return static_cast<std::int32_t>((code >> 1U) ^ -(code & 1U)); }

/// The codes, for anything that can append(bits, count).
template <class Sink>
class BitCodes {
public:
    void bits(std::uint32_t value, int count) { sink().append(lowBits(value, count), count); }
    void flag(bool set) { sink().append(set ? 1 : 0, 1); }
    /// A flag, and if it is set, the value.
    void flagged(bool set, std::uint32_t value, int count) {
        sink().append((std::uint64_t{lowBits(value, count)} * 2 + 1) * std::uint64_t{set}, 1 + count * int{set});
    }
    /// For a value under 2^27.
    void small(std::uint32_t value, int order = 0) {
        const std::uint64_t raised = value + (std::uint64_t{1} << order);
        const int width = 63 - std::countl_zero(raised | 1U);
        const int zeros = width - order;
        sink().append(((raised ^ (std::uint64_t{1} << width)) << 1U | 1U) << zeros, zeros + 1 + width);
    }

private:
    friend Sink;
    BitCodes() = default;

    Sink& sink() { return static_cast<Sink&>(*this); }
};

/// A few codes joined in a register, which is quicker than writing each. It is of no use once it is too long.
struct BitWord : BitCodes<BitWord> {
    static constexpr int longest = 56;

    void append(std::uint64_t more, int count) {
        code |= more << (length & 63);
        length += count;
    }

    std::uint64_t code = 0;
    int length = 0;
};

/// Writes one datagram. Its user stops before `capacity`.
class BitWriter : public BitCodes<BitWriter> {
public:
    static constexpr std::size_t capacity = 2048;

    /// Up to BitWord::longest bits.
    void append(std::uint64_t code, int count) {
        const std::uint64_t word = partial_ | code << held_;
        const unsigned filled = held_ + static_cast<unsigned>(count);
        const std::size_t at = whole_;
        whole_ = at + filled / 8;
        partial_ = word >> (filled & ~7U);
        held_ = filled % 8;
        std::memcpy(&buffer_[at], &word, sizeof word);
    }

    [[nodiscard]] std::size_t size() const { return whole_ + (held_ > 0 ? 1 : 0); }
    [[nodiscard]] ByteView bytes() const { return {buffer_.data(), size()}; }
    void clear() { whole_ = partial_ = held_ = 0; }

private:
    std::array<std::uint8_t, capacity + 8> buffer_{};
    std::size_t whole_ = 0;
    std::uint64_t partial_ = 0;
    unsigned held_ = 0;
};

/// Past the end it reads zeros, and is no longer good().
class BitReader {
public:
    explicit BitReader(ByteView bytes) : bytes_(bytes) {}

    std::uint32_t bits(int count) {
        const std::uint32_t value = lowBits(ahead(), count);
        position_ += static_cast<std::size_t>(count);
        return value;
    }
    bool flag() { return bits(1) != 0; }
    std::uint32_t small(int order = 0) {
        const std::uint64_t word = ahead();
        const int zeros = std::countr_zero(word);
        const int width = zeros + order;
        if (width > 27) {
            position_ = bytes_.size() * 8 + 1;
            return 0;
        }
        position_ += static_cast<std::size_t>(zeros + 1 + width);
        return lowBits(word >> (zeros + 1), width) + (1U << width) - (1U << order);
    }

    [[nodiscard]] bool good() const { return position_ <= bytes_.size() * 8; }

private:
    /// The next 57 bits or more.
    [[nodiscard]] std::uint64_t ahead() const {
        const std::size_t at = position_ / 8;
        std::uint64_t word = 0;
        if (at + sizeof word <= bytes_.size()) {
            std::memcpy(&word, &bytes_[at], sizeof word);
        } else if (at < bytes_.size()) {
            std::memcpy(&word, &bytes_[at], bytes_.size() - at);
        }
        return word >> (position_ % 8);
    }

    ByteView bytes_;
    std::size_t position_ = 0;
};

} // namespace stockade
