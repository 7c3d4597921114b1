#pragma once

#include "shared/protocol/media/media_manifest.hpp"

#include <filesystem>
#include <optional>

namespace stockade {

/// The media that have been downloaded, each in a file named by its hash. Nothing that a server says becomes a name.
/// Each read is checked against the hash, so writes need not be atomic, and several windows can share the folder.
class MediaCache {
public:
    static constexpr std::uintmax_t maxBytes = std::uintmax_t{256} << 20U;
    /// The least that a file counts as, which also bounds their number.
    static constexpr std::uintmax_t minFileBytes = 32 * 1024;

    /// The folder is made when there is first something to keep.
    explicit MediaCache(std::filesystem::path folder, std::uintmax_t limit = maxBytes);

    /// Nothing if the file is not there, or is damaged. One that is found counts as just used.
    [[nodiscard]] std::optional<Bytes> find(const MediaHash& hash) const;
    /// Deletes the files that were used longest ago, until files of these sizes would fit.
    void makeRoom(std::span<const std::uint32_t> sizes) const;
    /// Gives the cause if it cannot be written.
    [[nodiscard]] std::optional<std::string> keep(const MediaHash& hash, ByteView bytes) const;

private:
    [[nodiscard]] std::filesystem::path pathOf(const MediaHash& hash) const;

    std::filesystem::path folder_;
    std::uintmax_t limit_;
};

} // namespace stockade
