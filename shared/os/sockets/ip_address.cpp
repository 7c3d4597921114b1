#include "shared/os/sockets/ip_address.hpp"

#include "shared/os/per_system.hpp"

#include <fmt/core.h>
#include <uv.h>

#include <algorithm>
#include <cassert>
#include <charconv>

namespace stockade {
namespace {

constexpr std::size_t v4Offset = 12;

struct Range {
    IpAddress first;
    unsigned prefixBits;

    [[nodiscard]] bool holds(IpAddress ip) const { return ip.isV4() == first.isV4() && ip.masked(prefixBits) == first; }
};

constexpr Range loopbackV4{IpAddress::v4(0x7F000000), 8};
constexpr Range loopbackV6{{{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}}, 128};
constexpr Range multicastV4{IpAddress::v4(0xE0000000), 4};
constexpr Range multicastV6{{{0xFF}}, 8};
constexpr Range linkLocalV4{IpAddress::v4(0xA9FE0000), 16};
constexpr Range linkLocalV6{{{0xFE, 0x80}}, 10};
constexpr Range globalUnicastV6{{{0x20}}, 3};
constexpr Range nat64{{{0x00, 0x64, 0xFF, 0x9B}}, 96};

constexpr std::array<Range, 11> notPublicV4{{
    {IpAddress::v4(0x00000000), 8},  // "This network"
    {IpAddress::v4(0x0A000000), 8},  // Private
    {IpAddress::v4(0x64400000), 10}, // Carrier-grade NAT
    {IpAddress::v4(0xAC100000), 12}, // Private
    {IpAddress::v4(0xC0000000), 24}, // Protocol assignments, such as DS-Lite's
    {IpAddress::v4(0xC0A80000), 16}, // Private
    {IpAddress::v4(0xC6120000), 15}, // Benchmarking
    {IpAddress::v4(0xF0000000), 4},  // Reserved, and broadcast
    loopbackV4,
    linkLocalV4,
    multicastV4,
}};

/// 0 if there is no such interface.
std::uint32_t parseScope(const std::string& text) {
    std::uint32_t number = 0;
    const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error == std::errc{} && stop == text.data() + text.size()) return number;
    return interfaceNamed(text);
}

} // namespace

std::uint32_t IpAddress::v4Bits() const {
    assert(isV4());
    std::uint32_t bits = 0;
    for (std::size_t at = v4Offset; at < bytes.size(); ++at) bits = bits << 8U | bytes[at];
    return bits;
}

bool IpAddress::isV4() const { return std::equal(bytes.begin(), bytes.begin() + v4Offset, Loopback.bytes.begin()); }
bool IpAddress::isUnspecified() const { return *this == Any || *this == v4(0); }
bool IpAddress::isLoopback() const { return loopbackV4.holds(*this) || loopbackV6.holds(*this); }
bool IpAddress::isMulticast() const { return multicastV4.holds(*this) || multicastV6.holds(*this); }
bool IpAddress::isLinkLocal() const { return linkLocalV4.holds(*this) || linkLocalV6.holds(*this); }

bool IpAddress::isPublic() const {
    if (!isV4()) return globalUnicastV6.holds(*this) || nat64.holds(*this);
    return std::ranges::none_of(notPublicV4, [this](const Range& range) { return range.holds(*this); });
}

IpAddress IpAddress::masked(unsigned prefixBits) const {
    assert(prefixBits <= bitCount());
    const unsigned kept = 128 - bitCount() + prefixBits;
    IpAddress first;
    std::copy_n(bytes.begin(), kept / 8, first.bytes.begin());
    if (kept % 8 != 0) first.bytes[kept / 8] = static_cast<std::uint8_t>(bytes[kept / 8] & (0xFF00U >> (kept % 8)));
    return first;
}

std::optional<IpAddress> parseIpAddress(std::string_view text) {
    if (text.find('\0') != text.npos) return std::nullopt;
    const std::size_t percent = text.find('%');
    const std::string digits(text.substr(0, percent));
    IpAddress ip = IpAddress::v4(0);
    const bool parsed = digits.find(':') == digits.npos
                            ? uv_inet_pton(AF_INET, digits.c_str(), &ip.bytes[v4Offset]) == 0
                            : uv_inet_pton(AF_INET6, digits.c_str(), ip.bytes.data()) == 0;
    if (!parsed) return std::nullopt;
    if (percent == text.npos) return ip;
    if (linkLocalV6.holds(ip)) ip.scope = parseScope(std::string(text.substr(percent + 1)));
    return ip.scope != 0 ? std::optional(ip) : std::nullopt;
}

std::string toString(IpAddress ip) {
    std::array<char, INET6_ADDRSTRLEN> text{};
    uv_inet_ntop(ip.isV4() ? AF_INET : AF_INET6, &ip.bytes[ip.isV4() ? v4Offset : 0], text.data(), text.size());
    return ip.scope == 0 ? text.data() : fmt::format("{}%{}", text.data(), ip.scope);
}

std::string toString(Endpoint endpoint) {
    if (endpoint.ip.isV4()) return fmt::format("{}:{}", toString(endpoint.ip), endpoint.port);
    return fmt::format("[{}]:{}", toString(endpoint.ip), endpoint.port);
}

} // namespace stockade
