#include "shared/os/sockets/ip_address.hpp"

#include "shared/os/sockets/socket_address.hpp"

#include <fmt/core.h>

namespace stockade {

std::optional<IpAddress> parseIpAddress(std::string_view text) {
    sockaddr_in parsed{};
    if (text.find('\0') != text.npos || uv_ip4_addr(std::string(text).c_str(), 0, &parsed) != 0) return std::nullopt;
    return endpointOf(parsed).ip;
}

std::string toString(IpAddress ip) {
    const auto bits = static_cast<std::uint32_t>(ip);
    return fmt::format("{}.{}.{}.{}", bits >> 24U, (bits >> 16U) & 255U, (bits >> 8U) & 255U, bits & 255U);
}

std::string toString(Endpoint endpoint) { return fmt::format("{}:{}", toString(endpoint.ip), endpoint.port); }

} // namespace stockade
