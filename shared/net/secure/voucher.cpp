#include "shared/net/secure/voucher.hpp"

#include "shared/net/octets.hpp"

#include <utility>

namespace stockade {
namespace {

Bytes fleetStatement(const PublicKey& server, std::uint64_t until) {
    return OctetWriter().bytes(octetsOf("stockade voucher")).bytes(server).number(until).take();
}

} // namespace

bool Voucher::expired(std::chrono::sys_seconds now) const {
    return std::cmp_less_equal(until, now.time_since_epoch().count());
}

Voucher vouchFor(const PublicKey& server, const Identity& fleet, std::chrono::sys_seconds until) {
    const auto unixTime = static_cast<std::uint64_t>(until.time_since_epoch().count());
    return {fleet.publicKey(), unixTime, fleet.sign(fleetStatement(server, unixTime))};
}

bool vouchesFor(const Voucher& voucher, const PublicKey& server) {
    return isSignedBy(voucher.fleet, fleetStatement(server, voucher.until), voucher.signature);
}

Digest scopedTranscript(const Digest& transcript, const PublicKey& server, const PublicKey& scope) {
    if (scope == server) return transcript;
    return digestOf(OctetWriter().bytes(octetsOf("stockade fleet")).bytes(transcript).bytes(scope).take());
}

} // namespace stockade
