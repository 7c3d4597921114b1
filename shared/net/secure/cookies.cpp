#include "shared/net/secure/cookies.hpp"

#include "shared/net/octets.hpp"
#include "shared/net/secure/secrets.hpp"

#include <sodium.h>

namespace stockade {

KeyedHash::KeyedHash() : key_(secureRandom<decltype(key_)>()) {}

std::uint64_t KeyedHash::operator()(ByteView bytes) const {
    std::array<std::uint8_t, crypto_shorthash_BYTES> hash{};
    crypto_shorthash(hash.data(), bytes.data(), bytes.size(), key_.data());
    return OctetReader(hash).number<std::uint64_t>();
}

std::uint64_t KeyedHash::operator()(Endpoint endpoint, std::uint64_t first, std::uint64_t second) const {
    return (*this)(OctetWriter().bytes(endpoint.ip.bytes).number(endpoint.port).number(first).number(second).take());
}

} // namespace stockade
