#include "shared/net/secure/connection_gate.hpp"

namespace stockade {

bool ConnectionGate::takeQuery(IpAddress from, Instant now) {
    return queries_.take(from, now) && allQueries_.take(now);
}

std::uint32_t ConnectionGate::cookieFor(Endpoint asker, Instant now) const {
    return cookies_.make<std::uint32_t>(asker, now);
}

bool ConnectionGate::isValid(std::uint32_t cookie, Endpoint from, Instant now) const {
    return cookies_.isValid(cookie, from, now);
}

bool ConnectionGate::takeConnect(IpAddress from, Instant now) { return limitsFor(from, now).connects.take(now); }

std::optional<CloseReason> ConnectionGate::judgePassword(bool right, IpAddress from, Instant now) {
    RateLimit& wrongPasswords = limitsFor(from, now).wrongPasswords;
    if (!wrongPasswords.allows(now)) return CloseReason::TooManyAttempts;
    if (right) return std::nullopt;
    wrongPasswords.take(now);
    return CloseReason::WrongPassword;
}

ConnectionGate::AddressLimits& ConnectionGate::limitsFor(IpAddress ip, Instant now) {
    if (now >= nextPrune_) {
        nextPrune_ = now + std::chrono::seconds(10);
        std::erase_if(limits_, [&](const auto& each) {
            return each.second.connects.rested(now) && each.second.wrongPasswords.rested(now);
        });
    }
    return limits_[ip.network()];
}

} // namespace stockade
