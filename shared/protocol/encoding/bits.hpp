#pragma once

#include "shared/net/bytes.hpp"
#include "shared/world/errors/hot_assert.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

// Bit streams. Bytes fill from their lowest bit, and numbers go lowest bit first.
//
// Numbers that are usually small use an exponential Golomb code. For a value v and an order k, let u = v + 2^k and
// w = floor(log2 u). The code is w - k zeros, a one, and the low w bits of u.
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

/// The ways to write a value, shared by every Sink that has an append(code, count).
template <class Sink>
class BitCodes {
public:
    constexpr void bits(std::uint32_t value, int count) { sink().append(lowBits(value, count), count); }
    void flag(bool set) { sink().append(set ? 1 : 0, 1); }
    /// A flag, and if it is set, the value.
    void flagged(bool set, std::uint32_t value, int count) {
        sink().append((std::uint64_t{lowBits(value, count)} * 2 + 1) * std::uint64_t{set}, 1 + count * int{set});
    }
    /// The value must be under 2^27.
    constexpr void golomb(std::uint32_t value, int order = 0) {
        const std::uint64_t raised = value + (std::uint64_t{1} << order);
        const int width = 63 - std::countl_zero(raised | 1U);
        const int zeros = width - order;
        sink().append(((raised ^ (std::uint64_t{1} << width)) << 1U | 1U) << zeros, zeros + 1 + width);
    }

private:
    friend Sink;
    BitCodes() = default;

    constexpr Sink& sink() { return static_cast<Sink&>(*this); }
};

/// A few codes joined in one word, which is quicker than writing each. Past `longest` bits, only `length` is right.
struct BitWord : BitCodes<BitWord> {
    static constexpr int longest = 56;

    constexpr void append(std::uint64_t more, int count) {
        code |= more << (length & 63);
        length += count;
    }

    std::uint64_t code = 0;
    int length = 0;
};

/// The Golomb codes of small values, by order and then by value. Looking one up takes a third of the time.
struct ShortCode {
    static constexpr std::size_t orders = 16;
    static constexpr std::uint32_t values = 128;

    std::uint16_t code = 0;
    std::uint16_t length = 0;
};
extern const std::array<std::array<ShortCode, ShortCode::values>, ShortCode::orders> shortGolombCodes;

/// Writes bits into a buffer of `capacity` bytes and a word. Past `capacity`, it starts again from the front.
///
/// Any byte that is stored might be one of the cursor's own, for all the compiler knows, unless the cursor is a local
/// variable. So a loop that writes many codes does it through a copy, which stays in registers: see BitWriter::inBulk.
class BitCursor : public BitCodes<BitCursor> {
public:
    static constexpr std::size_t capacity = 2048;

    struct Place {
        std::size_t wholeBytes = 0;
        unsigned partialBits = 0;
        std::uint64_t partial = 0; ///< The bits of the byte that is not yet full.
    };

    BitCursor(std::uint8_t* buffer, Place place) : buffer_(buffer), place_(place) {}

    /// Appends at most BitWord::longest bits.
    void append(std::uint64_t code, int count) {
        STOCKADE_HOT_ASSERT(count <= BitWord::longest);
        const std::uint64_t word = place_.partial | code << place_.partialBits;
        const unsigned filled = place_.partialBits + static_cast<unsigned>(count);
        std::memcpy(buffer_ + place_.wholeBytes % capacity, &word, sizeof word);
        place_ = {place_.wholeBytes + filled / 8, filled % 8, word >> (filled & ~7U)};
    }

    /// The same as golomb() for each. The order is under 16.
    void golombPair(std::uint32_t first, std::uint32_t second, int order) {
        if ((first | second) >= ShortCode::values) [[unlikely]] {
            golomb(first, order);
            return golomb(second, order);
        }
        const ShortCode& one = shortGolombCodes[order][first];
        const ShortCode& other = shortGolombCodes[order][second];
        append(one.code | std::uint64_t{other.code} << one.length, one.length + other.length);
    }

    [[nodiscard]] Place place() const { return place_; }

private:
    std::uint8_t* buffer_;
    Place place_;
};

/// Writes one datagram. Past `capacity` bytes, only size() is right.
class BitWriter : public BitCodes<BitWriter> {
public:
    static constexpr std::size_t capacity = BitCursor::capacity;

    /// Calls `write` with a BitCursor at the end of what has been written.
    template <class Write>
    void inBulk(Write write) {
        BitCursor cursor(buffer_.data(), end_);
        write(cursor);
        end_ = cursor.place();
    }
    void append(std::uint64_t code, int count) {
        inBulk([=](BitCursor& cursor) { cursor.append(code, count); });
    }

    [[nodiscard]] std::size_t size() const { return end_.wholeBytes + (end_.partialBits > 0 ? 1 : 0); }
    [[nodiscard]] ByteView bytes() const { return {buffer_.data(), std::min(size(), capacity)}; }
    void clear() { end_ = {}; }

private:
    std::array<std::uint8_t, capacity + 8> buffer_{};
    BitCursor::Place end_;
};

/// Reading past the end gives zeros and makes good() false, so one check at the end is enough.
class BitReader {
public:
    explicit BitReader(ByteView bytes) : bytes_(bytes) {}

    std::uint32_t bits(int count) {
        const std::uint32_t value = lowBits(peek(), count);
        position_ += static_cast<std::size_t>(count);
        return value;
    }
    bool flag() { return bits(1) != 0; }
    std::uint32_t golomb(int order = 0) {
        const std::uint64_t word = peek();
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
    /// At least the next 57 bits, without moving past them.
    [[nodiscard]] std::uint64_t peek() const {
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
