#include "shared/net/closing.hpp"

namespace stockade {
namespace {

struct ReasonWords {
    std::string_view name;
    std::string_view sentence;
};

ReasonWords wordsFor(CloseReason reason) {
    using enum CloseReason;
    switch (reason) {
    case Refused: break;
    case Left: return {"left", "The connection was closed."};
    case Shutdown: return {"shutdown", "The server has shut down."};
    case Full: return {"full", "The server is full."};
    case Kicked: return {"kicked", "You were kicked from the server."};
    case Banned: return {"banned", "You are banned from this server."};
    case Replaced: return {"replaced", "You have joined this server from somewhere else."};
    case Malformed: return {"malformed", "The client and the server did not understand each other."};
    case TooFast: return {"too_fast", "This client sent more than the server allows."};
    case TooSlow: return {"too_slow", "The connection could not keep up with the server."};
    case WrongPassword: return {"wrong_password", "The password is wrong."};
    case TooManyAttempts: return {"too_many_attempts", "Too many wrong passwords from your address. Wait a minute."};
    case OtherVersion: return {"other_version", "The server speaks another version of the game."};
    case NotAllowed: return {"not_allowed", "You are not on this server's allow list."};
    case UnknownHost: return {"unknown_host", "No host has the server's name."};
    case LookupFailed: return {"lookup_failed", "The server's name could not be looked up just now."};
    case NoAnswer: return {"no_answer", "The server does not answer."};
    case Busy: return {"busy", "The server is too busy to let anyone in. Try again shortly."};
    case PasswordNeeded: return {"password_needed", "The server needs a password."};
    case NoPasswordAsked:
        return {"no_password_asked", "The server asks for no password, so it may not be the one that you meant."};
    case KeyChanged: return {"key_changed", "The server's key is not the one expected."};
    case Lost: return {"lost", "The connection to the server was lost."};
    }
    return {"refused", "The server refused the connection."};
}

} // namespace

std::string_view nameOf(CloseReason reason) { return wordsFor(reason).name; }

std::string explain(CloseReason reason, std::string_view detail) {
    std::string text(wordsFor(reason).sentence);
    if (detail.empty()) return text;
    if (reason == CloseReason::NotAllowed) text += " Ask its host to add your identity:";
    return text.append(" ").append(detail);
}

} // namespace stockade
