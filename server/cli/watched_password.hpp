#pragma once

#include "shared/net/secure/password.hpp"

#include <chrono>
#include <functional>
#include <memory>

namespace stockade {

/// A password that is read again and again on a thread of its own. A read may hang for ever, so nothing here waits for
/// one, not even the destructor.
class WatchedPassword {
public:
    /// `read` may outlive this, and so must own all that it uses. When it throws, the password stays as it was.
    WatchedPassword(Password first, std::function<Password()> read, std::chrono::milliseconds interval);
    WatchedPassword(const WatchedPassword&) = delete;
    WatchedPassword& operator=(const WatchedPassword&) = delete;
    ~WatchedPassword();

    [[nodiscard]] Password latest() const;

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;
};

} // namespace stockade
