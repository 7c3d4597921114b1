// The messages by which a mod's pictures and sounds reach a client. docs/mod-media.md describes the exchange.
#pragma once

#include "shared/net/bytes.hpp"

#include <array>
#include <string>

namespace stockade {

inline constexpr std::size_t maxMediaBindings = 4096;

/// BLAKE2b-256 of a file's bytes.
struct MediaHash {
    std::array<std::uint8_t, 32> bytes{};

    friend auto operator<=>(const MediaHash&, const MediaHash&) = default;
};

[[nodiscard]] MediaHash mediaHashOf(ByteView file);

struct MediaEntry {
    std::string path; ///< In its mod. A client takes the format from it and shows it in faults, and never opens it.
    std::uint32_t size = 0;
    MediaHash hash;

    friend bool operator==(const MediaEntry&, const MediaEntry&) = default;
};

enum class MediaOwner : std::uint8_t { Kind, Weapon, Upgrade };
enum class MediaPurpose : std::uint8_t {
    Sprite,
    LeftStep,
    RightStep,
    Glow,
    Portrait,
    AttackSound,
    HurtSound,
    DeathSound,
};

/// Makes a file one of the pictures or sounds of a kind, a weapon or an upgrade.
struct MediaBinding {
    MediaOwner owner = MediaOwner::Kind;
    std::string name; ///< The owner's, in the rules.
    MediaPurpose purpose = MediaPurpose::Sprite;
    std::uint16_t file = 0; ///< A row of the manifest.

    friend bool operator==(const MediaBinding&, const MediaBinding&) = default;
    [[nodiscard]] bool isSound() const { return purpose >= MediaPurpose::AttackSound; }
};

/// All the media of the match. It replaces any earlier one, and ends the sending of that one's files.
struct MediaManifest {
    std::vector<MediaEntry> files;
    std::vector<MediaBinding> bindings;

    friend bool operator==(const MediaManifest&, const MediaManifest&) = default;
};

/// Asks for files of the manifest. They are named by hash, since a new manifest may be on its way.
struct MediaRequest {
    std::vector<MediaHash> files;
};

/// The next bytes of a file that was asked for.
struct MediaChunk {
    std::uint16_t file = 0; ///< A row of the manifest.
    Bytes bytes;
};

} // namespace stockade
