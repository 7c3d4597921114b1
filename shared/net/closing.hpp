#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace stockade {

/// Why a connection ended, or never began. The numbers under 128 go on the wire, and never change.
enum class CloseReason : std::uint8_t {
    Refused = 0, ///< For no reason below. A client reads a reason that it does not know as this one.
    Left = 1,
    Shutdown = 2,
    Full = 3,
    Kicked = 4,
    Banned = 5,
    Replaced = 6, ///< By a newer connection of the same identity.
    Malformed = 7,
    TooFast = 8, ///< The client sent more than its rate limit.
    TooSlow = 9, ///< The client did not take what was sent to it fast enough.
    WrongPassword = 10,
    TooManyAttempts = 11,
    OtherVersion = 12,
    NotAllowed = 13, ///< The player is not on the server's allow list. The detail is their identity there.

    // These are found locally, and never sent.
    UnknownHost = 128, ///< The resolver says that there is no such host.
    LookupFailed,      ///< The resolver failed. A later try may succeed.
    NoAnswer,
    Busy,
    PasswordNeeded,
    NoPasswordAsked, ///< The client was given a password, and the server asks for none. Dial without it to join.
    KeyChanged,
    Lost,
};

/// A word for logs and metrics, such as "wrong_password".
[[nodiscard]] std::string_view nameOf(CloseReason reason);
/// A sentence for the player, followed by the `detail` that the server gave, if any.
[[nodiscard]] std::string explain(CloseReason reason, std::string_view detail = {});

struct LinkFailure {
    CloseReason reason = CloseReason::Refused;
    std::string text; ///< Whole sentences, safe to show or print as they are.
    /// With KeyChanged, the fingerprint of the server's new key. Joining with it in the address accepts it.
    std::string fingerprint;
};

} // namespace stockade
