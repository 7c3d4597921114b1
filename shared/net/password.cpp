#include "shared/net/password.hpp"

#include "shared/net/octets.hpp"
#include "shared/net/player_text.hpp"
#include "shared/net/secrets.hpp"

#include <sodium.h>

#include <map>
#include <mutex>

namespace stockade {

struct Password::Shared {
    std::string text;
    std::mutex mutex;
    std::map<PublicKey, PasswordKey> keys;
};

Password::Password(std::string_view text) {
    if (text.empty()) return;
    shared_ = std::make_shared<Shared>();
    shared_->text = composed(text); // Keyboards differ in how they spell an accent.
}

PasswordKey Password::keyFor(const PublicKey& server) const {
    if (empty()) return {};
    const std::scoped_lock lock(shared_->mutex);
    if (const auto known = shared_->keys.find(server); known != shared_->keys.end()) return known->second;

    // The costs are part of the protocol. A server that could name its own could exhaust its clients.
    constexpr unsigned passes = 3;
    constexpr std::size_t memoryBytes = 32 * 1024 * 1024;
    const Digest salt = digestOf(OctetWriter().bytes(octetsOf("stockade password")).bytes(server).take());
    PasswordKey key;
    if (crypto_pwhash(key.data(), key.size(), shared_->text.data(), shared_->text.size(), salt.data(), passes,
                      memoryBytes, crypto_pwhash_ALG_ARGON2ID13) != 0) {
        throw std::bad_alloc();
    }
    return shared_->keys[server] = key;
}

} // namespace stockade
