#pragma once

#include "shared/net/identity.hpp"

#include <memory>

namespace stockade {

using PasswordKey = std::array<std::uint8_t, 32>;

/// A server's password. Copies share the keys made from it, so that many bots pay for one. Safe across threads.
class Password {
public:
    /// Empty text is no password.
    Password() = default;
    explicit Password(std::string_view text);

    [[nodiscard]] bool empty() const { return !shared_; }
    /// Slow on purpose, the first time for each server: about 50 ms and 32 MiB.
    [[nodiscard]] PasswordKey keyFor(const PublicKey& server) const;

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;
};

} // namespace stockade
