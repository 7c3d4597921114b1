#pragma once

#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace stockade {

/// An IPv4 address, with its first octet in the highest byte.
enum class IpAddress : std::uint32_t { Any = 0, Loopback = 0x7F000001 };

struct Endpoint {
    IpAddress ip = IpAddress::Any;
    std::uint16_t port = 0;

    auto operator<=>(const Endpoint&) const = default;
};

/// Reads four dotted numbers.
[[nodiscard]] std::optional<IpAddress> parseIpAddress(std::string_view text);

[[nodiscard]] std::string toString(IpAddress ip);
[[nodiscard]] std::string toString(Endpoint endpoint);

} // namespace stockade
