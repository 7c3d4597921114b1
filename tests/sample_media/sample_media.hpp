#pragma once

#include "shared/protocol/media/match_media.hpp"

namespace stockade {

/// A PNG of one colour, given as 0xRRGGBBAA.
[[nodiscard]] Bytes plainPng(std::uint32_t width, std::uint32_t height, std::uint32_t colour = 0xFF0000FF);
/// Puts right the checksums of a PNG that has been changed.
[[nodiscard]] Bytes withPngChecksums(Bytes png);
/// A 16-bit WAV whose samples count up from `first`.
[[nodiscard]] Bytes rampWav(std::uint32_t frames, std::uint16_t first = 0, std::uint32_t rate = 22050,
                            std::uint16_t channels = 1);

struct SampleFile {
    std::string path;
    Bytes bytes;
    MediaBinding binding; ///< Its `file` is filled in.
};

[[nodiscard]] MediaManifest manifestOf(const std::vector<SampleFile>& files);
/// As a client has them after a download.
[[nodiscard]] MatchMedia mediaOf(const std::vector<SampleFile>& files);

} // namespace stockade
