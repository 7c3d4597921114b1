#include "shared/net/secure/connection_gate.hpp"

#include "shared/net/octets.hpp"
#include "shared/net/secure/secrets.hpp"

#include <sodium.h>

namespace stockade {
namespace {

constexpr std::chrono::seconds cookiePeriod{30};

} // namespace

ConnectionGate::ConnectionGate() : secret_(secureRandom<decltype(secret_)>()) {}

bool ConnectionGate::takeQuery(IpAddress from, Instant now) {
    return queries_[secretHash({from.network(), 0}, 0) % queries_.size()].take(now) && allQueries_.take(now);
}

std::uint32_t ConnectionGate::cookieFor(Endpoint asker, Instant now) const {
    return secretHash(asker, static_cast<std::uint64_t>(now.time_since_epoch() / cookiePeriod));
}

std::uint32_t ConnectionGate::secretHash(Endpoint endpoint, std::uint64_t period) const {
    const Bytes facts = OctetWriter().bytes(endpoint.ip.bytes).number(endpoint.port).number(period).take();
    std::array<std::uint8_t, crypto_shorthash_BYTES> hash{};
    crypto_shorthash(hash.data(), facts.data(), facts.size(), secret_.data());
    return OctetReader(hash).number<std::uint32_t>();
}

bool ConnectionGate::isValid(std::uint32_t cookie, Endpoint from, Instant now) const {
    return cookie == cookieFor(from, now) || cookie == cookieFor(from, now - cookiePeriod);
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
