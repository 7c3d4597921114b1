#include "shared/net/secure/identity.hpp"

#include "shared/net/octets.hpp"
#include "shared/net/secure/secrets.hpp"
#include "shared/os/files.hpp"
#include "shared/os/paths.hpp"
#include "shared/text/typed_text.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>
#include <sodium.h>

namespace stockade {
namespace {

constexpr std::size_t fingerprintBytes = 16;
constexpr std::size_t maxKeyFileBytes = 4096;

std::string hexOf(ByteView bytes) {
    std::string hex(2 * bytes.size(), '0');
    sodium_bin2hex(hex.data(), hex.size() + 1, bytes.data(), bytes.size());
    return hex;
}

bool fillFromHex(std::span<std::uint8_t> bytes, const std::string& hex) {
    return hex.size() == 2 * bytes.size() &&
           sodium_hex2bin(bytes.data(), bytes.size(), hex.data(), hex.size(), nullptr, nullptr, nullptr) == 0;
}

} // namespace

Identity::Identity(const Seed& seed) {
    startSodium();
    crypto_sign_seed_keypair(public_.data(), secret_.data(), seed.data());
}

Identity::~Identity() { sodium_memzero(secret_.data(), secret_.size()); }

Identity Identity::generate() { return Identity(secureRandom<Seed>()); }

Identity Identity::loadOrCreate(const std::filesystem::path& file) {
    if (!std::filesystem::exists(file)) {
        const std::string text = fmt::format(
            "stockade key 1\n# Keep this secret: whoever has it can pass for you.\n{}\n", hexOf(secureRandom<Seed>()));
        writeFile(file, text, Readers::Owner);
    }
    return parse(readTextFile(file, maxKeyFileBytes), pathText(file));
}

Identity Identity::parse(std::string_view text, std::string_view origin) {
    const std::vector<NumberedLine> lines = linesUnderHeading(text, "key", origin);
    Seed seed;
    if (lines.size() != 1 || lines[0].words.size() != 1 || !fillFromHex(seed, lines[0].words[0])) {
        throw BadInput(fmt::format("{}: damaged: a key is one line of 64 hexadecimal digits. Restore the file, or "
                                   "delete it to get a new identity",
                                   origin));
    }
    return Identity(seed);
}

Identity Identity::forServer(const PublicKey& server) const {
    const Bytes purpose = OctetWriter().bytes(octetsOf("stockade player")).bytes(server).take();
    Seed seed;
    crypto_sign_ed25519_sk_to_seed(seed.data(), secret_.data());
    Seed derived;
    crypto_generichash(derived.data(), derived.size(), purpose.data(), purpose.size(), seed.data(), seed.size());
    sodium_memzero(seed.data(), seed.size());
    return Identity(derived);
}

Signature Identity::sign(ByteView message) const {
    Signature signature;
    crypto_sign_detached(signature.data(), nullptr, message.data(), message.size(), secret_.data());
    return signature;
}

bool isSignedBy(const PublicKey& key, ByteView message, const Signature& signature) {
    return crypto_sign_verify_detached(signature.data(), message.data(), message.size(), key.data()) == 0;
}

std::string fingerprintOf(const PublicKey& key) {
    const Digest digest = digestOf(key);
    return hexOf(ByteView(digest).first(fingerprintBytes));
}

std::optional<std::string> parseFingerprint(std::string_view text) {
    std::array<std::uint8_t, fingerprintBytes> bytes;
    if (!fillFromHex(bytes, trimmedLowerCase(text))) return std::nullopt;
    return hexOf(bytes);
}

} // namespace stockade
