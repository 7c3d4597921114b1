#include "shared/net/secrets.hpp"

#include <sodium.h>

#include <stdexcept>

namespace stockade {

void startSodium() {
    if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
}

Digest digestOf(ByteView bytes) {
    startSodium();
    Digest digest;
    crypto_generichash(digest.data(), digest.size(), bytes.data(), bytes.size(), nullptr, 0);
    return digest;
}

void fillRandomly(void* bytes, std::size_t count) {
    startSodium();
    randombytes_buf(bytes, count);
}

} // namespace stockade
