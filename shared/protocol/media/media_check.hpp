// The limits on a mod's pictures and sounds.
//
// These files come from strangers, and a small one can claim to be a huge picture or hours of sound. So each file's
// framing is walked here, without decompressing anything, to learn what decoding it would take. The server does so when
// it loads a mod, and a client does so again before a library sees the file.
#pragma once

#include "shared/net/bytes.hpp"

#include <optional>
#include <string>
#include <string_view>

namespace stockade {

inline constexpr std::size_t maxMediaFileBytes = std::size_t{1} << 20U;
inline constexpr std::size_t maxMediaNameBytes = 48; ///< Less the folder and the extension.
inline constexpr std::uint32_t maxSpriteSide = 512;  ///< Texels.
inline constexpr std::uint32_t maxSoundSeconds = 10;
inline constexpr std::uint32_t maxSoundChannels = 2;
inline constexpr std::uint32_t minSoundRate = 8000; ///< Samples a second.
inline constexpr std::uint32_t maxSoundRate = 96000;

// Of all the mods of one match together.
inline constexpr std::size_t maxMediaFiles = 512;
inline constexpr std::size_t maxMediaBytes = std::size_t{16} << 20U;

enum class MediaFormat : std::uint8_t { Png, Ogg, Wav };

/// What a path such as "sprites/moth.png" means.
struct MediaName {
    MediaFormat format = MediaFormat::Png;
    std::string name; ///< In lower case: "moth".
};

/// Nothing unless the path is sprites/NAME.png, sounds/NAME.ogg or sounds/NAME.wav, in any letter case. A name is words
/// of letters, digits, _ and -, joined by single dots.
[[nodiscard]] std::optional<MediaName> mediaNameOf(std::string_view path);

/// What is wrong with a file's name, size or framing, as words to follow "PATH: ". They never quote the path. A picture
/// that passes those checks is then decoded too.
[[nodiscard]] std::optional<std::string> faultInMedia(std::string_view path, ByteView bytes);
/// The same, from the name and the size alone.
[[nodiscard]] std::optional<std::string> faultInMediaEntry(std::string_view path, std::size_t size);

/// A file with only the chunks that hold its pixels or samples. Decoders are given these, so that they meet nothing
/// that the checks have passed over, such as a comment that inflates to a gigabyte.
[[nodiscard]] Bytes essentialsOfPng(ByteView png);
[[nodiscard]] Bytes essentialsOfWav(ByteView wav);

} // namespace stockade
