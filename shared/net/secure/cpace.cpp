#include "shared/net/secure/cpace.hpp"

#include "shared/net/octets.hpp"
#include "shared/net/secure/secrets.hpp"

#include <sodium.h>

#include <stdexcept>

namespace stockade {
namespace {

using Point = std::array<std::uint8_t, crypto_core_ristretto255_BYTES>;
using Hash = std::array<std::uint8_t, crypto_hash_sha512_BYTES>;

/// The draft's lv_cat: each field after its length in LEB128.
Bytes withLengths(std::initializer_list<ByteView> fields) {
    OctetWriter out;
    for (const ByteView field : fields) {
        std::size_t length = field.size();
        for (; length >= 0x80; length >>= 7U) out.number(static_cast<std::uint8_t>(length | 0x80U));
        out.number(static_cast<std::uint8_t>(length)).bytes(field);
    }
    return out.take();
}

Hash hashOf(std::initializer_list<ByteView> parts) {
    crypto_hash_sha512_state state;
    crypto_hash_sha512_init(&state);
    for (const ByteView part : parts) crypto_hash_sha512_update(&state, part.data(), part.size());
    Hash hash;
    crypto_hash_sha512_final(&state, hash.data());
    return hash;
}

Point generatorFor(const CpaceInputs& inputs) {
    // Zeros fill the hash's first block, so that the password shares it with nothing that another party chooses.
    constexpr std::size_t blockBytes = 128;
    const ByteView domain = octetsOf("CPaceRistretto255");
    const std::size_t used = withLengths({domain, inputs.password}).size() + 1;
    const Bytes padding(blockBytes - std::min(used, blockBytes));
    const Hash hash = hashOf({withLengths({domain, inputs.password, padding, inputs.channel, inputs.session})});
    Point generator;
    crypto_core_ristretto255_from_hash(generator.data(), hash.data());
    return generator;
}

CpaceTag tagOf(ByteView message, const Hash& key) {
    crypto_auth_hmacsha512256_state state;
    crypto_auth_hmacsha512256_init(&state, key.data(), key.size());
    crypto_auth_hmacsha512256_update(&state, message.data(), message.size());
    CpaceTag tag;
    crypto_auth_hmacsha512256_final(&state, tag.data());
    return tag;
}

} // namespace

Cpace::Cpace(Role role, const CpaceInputs& inputs, const CpaceScalar& scalar)
    : role_(role), scalar_(scalar), session_(inputs.session.begin(), inputs.session.end()),
      initiatorData_(inputs.initiatorData.begin(), inputs.initiatorData.end()),
      responderData_(inputs.responderData.begin(), inputs.responderData.end()) {
    startSodium();
    if (crypto_scalarmult_ristretto255(share_.data(), scalar_.data(), generatorFor(inputs).data()) != 0) {
        throw std::invalid_argument("a CPace scalar must not be zero");
    }
}

Cpace::~Cpace() { sodium_memzero(scalar_.data(), scalar_.size()); }

std::optional<CpaceResult> Cpace::finish(const CpaceShare& other) const {
    Point secret;
    if (crypto_scalarmult_ristretto255(secret.data(), scalar_.data(), other.data()) != 0) return std::nullopt;
    const bool initiator = role_ == Role::Initiator;
    const Bytes first = withLengths({initiator ? share_ : other, initiatorData_});
    const Bytes second = withLengths({initiator ? other : share_, responderData_});
    const Hash key = hashOf({withLengths({octetsOf("CPaceRistretto255_ISK"), session_, secret}), first, second});
    const Hash tagKey = hashOf({octetsOf("CPaceMac"), session_, key});
    return CpaceResult{.key = key, .initiatorTag = tagOf(first, tagKey), .responderTag = tagOf(second, tagKey)};
}

} // namespace stockade
