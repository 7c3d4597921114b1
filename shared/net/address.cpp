#include "shared/net/address.hpp"

#include "shared/net/secure/identity.hpp"
#include "shared/os/sockets/name_lookup.hpp"
#include "shared/text/player_text.hpp"
#include "shared/text/typed_text.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace stockade {
namespace {

std::string_view withoutBrackets(std::string_view host) {
    return host.starts_with('[') && host.ends_with(']') ? host.substr(1, host.size() - 2) : host;
}

/// The colon before the port, or npos if there is no port.
std::size_t findPortColon(std::string_view text) {
    const std::size_t colon = text.rfind(':');
    if (colon == text.npos) return colon;
    if (text.starts_with('[')) return text[colon - 1] == ']' ? colon : text.npos;
    return text.find(':') == colon ? colon : text.npos;
}

ServerAddress parseAddress(std::string_view text, std::uint16_t usualPort) {
    const auto refusal = [&](std::string_view cause) {
        return BadInput(fmt::format("\"{}\" is not an address: {}", cleanText(text, chatLimit), cause));
    };
    ServerAddress address{.host = trimmedLowerCase(text), .port = usualPort};
    std::string& host = address.host;
    const auto dropLastSlash = [&] {
        if (host.ends_with('/')) host.pop_back();
    };

    // Chat programs and browsers make a link of an address.
    const std::size_t schemeEnd = host.find_first_not_of("abcdefghijklmnopqrstuvwxyz");
    if (schemeEnd != host.npos && host.compare(schemeEnd, 3, "://") == 0) host.erase(0, schemeEnd + 3);
    dropLastSlash();
    if (const std::size_t hash = host.find('#'); hash != std::string::npos) {
        address.fingerprint = parseFingerprint(host.substr(hash + 1)).value_or("");
        if (address.fingerprint.empty()) throw refusal("the fingerprint after # must be 32 hexadecimal digits");
        host = trimmedLowerCase(host.substr(0, hash));
        dropLastSlash();
    }
    if (const std::size_t at = host.find('@'); at != std::string::npos) {
        try {
            address.invite = parseInviteCode(host.substr(0, at));
        } catch (const BadInput& fault) {
            throw refusal(fault.what());
        }
        host = trimmedLowerCase(host.substr(at + 1));
        address.port = defaultHubPort;
        if (host.empty()) throw refusal("the hub after @ is missing");
    }
    if (host.find('/') != std::string::npos) throw refusal("write HOST or HOST:PORT, without a path");
    if (const std::size_t colon = findPortColon(host); colon != std::string::npos) {
        const char* end = host.data() + host.size();
        const auto [stop, error] = std::from_chars(host.data() + colon + 1, end, address.port);
        if (error != std::errc{} || stop != end || address.port == 0) {
            throw refusal("the port must be a number from 1 to 65535");
        }
        host.resize(colon);
    }
    if (host.find_first_of("[]:") != host.npos) {
        const std::optional<IpAddress> ip = parseIpAddress(withoutBrackets(host));
        if (!ip) throw refusal("write an IPv6 address as [2001:db8::1]:7777, or a link-local one as [fe80::1%eth0]");
        host = toString(*ip);
        return address;
    }
    constexpr std::size_t maxHostBytes = 253;
    if (host.empty()) throw refusal("the host is missing");
    if (host.size() > maxHostBytes || host.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789.-_") != host.npos) {
        throw refusal("a host has up to 253 letters, digits, dots and hyphens");
    }
    return address;
}

} // namespace

ServerAddress parseServerAddress(std::string_view text) { return parseAddress(text, defaultPort); }

ServerAddress parseHubAddress(std::string_view text) {
    ServerAddress hub = parseAddress(text, defaultHubPort);
    if (hub == hubOf(hub)) return hub;
    throw BadInput(fmt::format("\"{}\" is not a hub: write only its HOST or HOST:PORT", cleanText(text, chatLimit)));
}

IpAddress resolveBindAddress(const std::string& host) {
    if (host.empty()) return IpAddress::Any;
    if (const std::optional<IpAddress> ip = parseIpAddress(withoutBrackets(host))) return *ip;
    const LookupResult result = lookUpHost(host);
    if (const auto v4 = std::ranges::find_if(result.ips, &IpAddress::isV4); v4 != result.ips.end()) return *v4;
    if (!result.ips.empty()) return result.ips.front();
    if (!result.error.empty()) {
        throw std::runtime_error(fmt::format("cannot listen on \"{}\": the name could not be looked up just now ({})",
                                             cleanText(host, chatLimit), result.error));
    }
    throw BadInput(fmt::format("cannot listen on \"{}\": it is neither an IP address nor a known host",
                               cleanText(host, chatLimit)));
}

std::string toString(const ServerAddress& address) {
    std::string text = address.host.find(':') == std::string::npos ? address.host : fmt::format("[{}]", address.host);
    if (!address.invite || address.port != defaultHubPort) text += fmt::format(":{}", address.port);
    return address.invite ? fmt::format("{}@{}", toString(*address.invite), text) : text;
}

} // namespace stockade
