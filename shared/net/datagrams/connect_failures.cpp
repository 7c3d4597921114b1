#include "shared/net/datagrams/connect_failures.hpp"

#include <fmt/core.h>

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
    return {CloseReason::NoAnswer, fmt::format("No answer from {}. Check the address, that the server is running, and "
                                               "that its firewall or router lets UDP port {} through.",
                                               toString(server), server.port)};
}

LinkFailure changedKeyFailure(const ServerAddress& server, std::string_view expected, const std::string& found) {
    return {CloseReason::KeyChanged,
            fmt::format("The key of {0} has changed: its fingerprint is {1}, where {2} was expected. Either it was set "
                        "up anew, or someone is posing as it. If its host confirms the new fingerprint, accept it by "
                        "joining {0}#{1}",
                        toString(server), found, expected),
            found};
}

} // namespace stockade
