#pragma once

#include "shared/net/bytes.hpp"

#include <algorithm>
#include <array>
#include <concepts>
#include <string_view>

namespace stockade {

[[nodiscard]] inline ByteView octetsOf(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// Writes the transport's fixed layouts. Numbers are big-endian, like ENet's.
class OctetWriter {
public:
    template <std::unsigned_integral Number>
    OctetWriter& number(Number value) {
        for (std::size_t left = sizeof value; left-- > 0;) {
            bytes_.push_back(static_cast<std::uint8_t>(value >> (8 * left)));
        }
        return *this;
    }
    OctetWriter& bytes(ByteView bytes) {
        const std::size_t end = bytes_.size();
        bytes_.resize(end + bytes.size());
        std::copy(bytes.begin(), bytes.end(), bytes_.data() + end);
        return *this;
    }
    /// Writes a length prefix, then the content. The length must fit a `Length`.
    template <std::unsigned_integral Length>
    OctetWriter& counted(ByteView content) {
        return number(static_cast<Length>(content.size())).bytes(content);
    }

    [[nodiscard]] Bytes take() { return std::move(bytes_); }

private:
    Bytes bytes_;
};

/// Reading past the end gives zeros and clears ok(), so a decoder reads every field and then checks once.
class OctetReader {
public:
    explicit OctetReader(ByteView bytes) : rest_(bytes) {}

    ByteView bytes(std::size_t count) {
        ok_ = ok_ && count <= rest_.size();
        const ByteView taken = rest_.first(ok_ ? count : 0);
        rest_ = ok_ ? rest_.subspan(count) : ByteView{};
        return taken;
    }
    template <std::unsigned_integral Number>
    Number number() {
        std::uint64_t value = 0;
        for (const std::uint8_t byte : bytes(sizeof(Number))) value = value << 8U | byte;
        return static_cast<Number>(value);
    }
    template <class Array>
    Array array() {
        Array value{};
        const ByteView taken = bytes(value.size());
        std::copy(taken.begin(), taken.end(), value.begin());
        return value;
    }
    template <std::unsigned_integral Length>
    ByteView counted() {
        return bytes(number<Length>());
    }
    template <std::unsigned_integral Length>
    std::string_view text() {
        const ByteView taken = counted<Length>();
        return {reinterpret_cast<const char*>(taken.data()), taken.size()};
    }

    [[nodiscard]] bool ok() const { return ok_; }
    [[nodiscard]] ByteView rest() const { return rest_; }

private:
    ByteView rest_;
    bool ok_ = true;
};

} // namespace stockade
