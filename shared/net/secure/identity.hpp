#pragma once

#include "shared/net/bytes.hpp"

#include <array>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace stockade {

/// Who a player or a server is: for rejoining, records, bans and pinning.
using PublicKey = std::array<std::uint8_t, 32>;
using Signature = std::array<std::uint8_t, 64>;

/// An Ed25519 key pair.
class Identity {
public:
    [[nodiscard]] static Identity generate();
    /// Reads a key file, or makes one that only its owner can read. Throws BadInput for a damaged file, which is
    /// left as it is, and std::system_error if it cannot write.
    [[nodiscard]] static Identity loadOrCreate(const std::filesystem::path& file);
    /// From the text of a key file; `origin` names it in a BadInput.
    [[nodiscard]] static Identity parse(std::string_view text, std::string_view origin);

    Identity(const Identity&) = default;
    Identity& operator=(const Identity&) = default;
    ~Identity();

    /// The key pair that a player shows to one server. Two servers cannot link their keys to one player.
    [[nodiscard]] Identity forServer(const PublicKey& server) const;

    [[nodiscard]] const PublicKey& publicKey() const { return public_; }
    [[nodiscard]] Signature sign(ByteView message) const;

private:
    using Seed = std::array<std::uint8_t, 32>;
    explicit Identity(const Seed& seed);

    PublicKey public_{};
    std::array<std::uint8_t, 64> secret_{};
};

[[nodiscard]] bool isSignedBy(const PublicKey& key, ByteView message, const Signature& signature);

/// 32 hexadecimal digits that stand for a key where people compare or type it.
[[nodiscard]] std::string fingerprintOf(const PublicKey& key);
/// A typed fingerprint in lower case, if it is one.
[[nodiscard]] std::optional<std::string> parseFingerprint(std::string_view text);

} // namespace stockade
