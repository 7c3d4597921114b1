#include "shared/net/datagrams/connect_failures.hpp"

#include <fmt/format.h>

namespace stockade {

LinkFailure lookupFailure(const ServerAddress& server, const LookupResult* result) {
    if (result != nullptr && result->error.empty()) {
        return {CloseReason::UnknownHost, fmt::format("No host named {} was found. Check the spelling.", server.host)};
    }
    return {CloseReason::LookupFailed,
            fmt::format("The name {} could not be looked up just now ({}). Check your own connection, and try again.",
                        server.host, result != nullptr ? result->error : "the resolver does not answer")};
}

LinkFailure noAnswerFailure(const ServerAddress& server) {
    return {CloseReason::NoAnswer,
            fmt::format("No answer from {}. Check the address, that the server is running, and that its firewall or "
                        "router lets UDP port {} through. An invite from a hub needs no open port.",
                        toString(server), server.port)};
}

LinkFailure silentHubFailure(const ServerAddress& server) {
    return {CloseReason::NoAnswer,
            fmt::format("No answer from the hub {}. Check its address, that it is running, and that your network lets "
                        "UDP out to port {}.",
                        toString(hubOf(server)), server.port)};
}

LinkFailure hubRefusal(const ServerAddress& server, hub::Refused::Reason reason) {
    const auto failure = [&](CloseReason kind, std::string_view rest) {
        return LinkFailure{kind, fmt::format("The hub {} {}", toString(hubOf(server)), rest)};
    };
    using enum hub::Refused::Reason;
    switch (reason) {
    case OtherVersion:
        return failure(CloseReason::OtherVersion, "is of another version. Update your game, or ask its keeper to.");
    case UnknownCode:
        return failure(
            CloseReason::NoAnswer,
            "answered, but has no server with that code. Check the code, and that its host is still hosting.");
    case Full: return failure(CloseReason::Refused, "has no room for another server. Use another hub, or wait.");
    case TooManyFromAddress: return failure(CloseReason::Refused, "takes no more servers from your address.");
    case CodeTaken: return failure(CloseReason::Refused, "has another server with the same code. Use another hub.");
    }
    return failure(CloseReason::Refused, "has refused, and gives no reason that this game knows.");
}

LinkFailure noRouteFailure(const ServerAddress& invite, std::span<const Route> tried) {
    std::vector<std::string> direct;
    for (const Route& route : tried) {
        if (!route.relayed()) direct.push_back(toString(route.remote));
    }
    const bool relayed = direct.size() < tried.size();
    return {CloseReason::NoAnswer,
            fmt::format("The hub {} knows the server, but the server did not answer at {}, {}", toString(hubOf(invite)),
                        direct.empty() ? "any address" : fmt::to_string(fmt::join(direct, " or ")),
                        relayed ? "nor through the hub's relay. Ask its host whether it is still running."
                                : "and the hub has no room for a relay. Try again later, or ask the host to open "
                                  "their router's port (UPnP) or to use another hub.")};
}

std::optional<LinkFailure> checkKey(const ServerAddress& server, std::string_view expected, const PublicKey& key,
                                    const PublicKey& scope) {
    const std::string found = fingerprintOf(scope);
    if (expected.empty() || expected == found || expected == fingerprintOf(key)) return std::nullopt;
    return LinkFailure{
        CloseReason::KeyChanged,
        fmt::format("The key of {0} has changed: its fingerprint is {1}, where {2} was expected. Either it was set "
                    "up anew, or someone is posing as it. If its host confirms the new fingerprint, accept it by "
                    "joining {0}#{1}",
                    toString(server), found, expected),
        found};
}

} // namespace stockade
