#include "shared/net/secure/secrets.hpp"

#include <sodium.h>

#include <stdexcept>

namespace stockade {
namespace {

static_assert(boxBytes == crypto_secretbox_MACBYTES);
constexpr std::array<std::uint8_t, crypto_secretbox_NONCEBYTES> zeroNonce{};

} // namespace

void startSodium() {
    if (sodium_init() < 0) throw std::runtime_error("libsodium cannot start");
}

Digest digestOf(ByteView bytes) {
    startSodium();
    Digest digest;
    crypto_generichash(digest.data(), digest.size(), bytes.data(), bytes.size(), nullptr, 0);
    return digest;
}

bool equalInConstantTime(ByteView one, ByteView other) {
    return one.size() == other.size() && (one.empty() || sodium_memcmp(one.data(), other.data(), one.size()) == 0);
}

Bytes lockBox(ByteView plain, const Digest& key) {
    Bytes box(plain.size() + boxBytes);
    crypto_secretbox_easy(box.data(), plain.data(), plain.size(), zeroNonce.data(), key.data());
    return box;
}

std::optional<Bytes> openBox(ByteView box, const Digest& key) {
    if (box.size() < boxBytes) return std::nullopt;
    Bytes plain(box.size() - boxBytes);
    if (crypto_secretbox_open_easy(plain.data(), box.data(), box.size(), zeroNonce.data(), key.data()) != 0) {
        return std::nullopt;
    }
    return plain;
}

void fillRandomly(void* bytes, std::size_t count) {
    startSodium();
    randombytes_buf(bytes, count);
}

} // namespace stockade
