#pragma once

#include "shared/protocol/media/media_manifest.hpp"

#include <map>
#include <memory>
#include <optional>

namespace stockade {

struct Mod;
struct ModFile;
struct Rulebook;

/// The pictures and sounds that a match's rules use, ready to send. No other file of a mod can be asked for.
class MediaCatalogue {
public:
    MediaCatalogue() = default;
    /// `mods` are the book's, or newer copies of them. Files with the same bytes share a row, and what would pass the
    /// limits of a manifest is left out.
    MediaCatalogue(const Rulebook& book, std::vector<std::shared_ptr<const Mod>> mods);

    [[nodiscard]] const MediaManifest& manifest() const { return manifest_; }
    [[nodiscard]] std::optional<std::uint16_t> find(const MediaHash& hash) const;
    [[nodiscard]] ByteView bytesOf(std::uint16_t row) const { return bytes_.at(row); }

private:
    void bind(MediaBinding binding, const ModFile& file);
    void bindOtherPictures(MediaBinding binding, const Mod& mod, const std::string& sprite);
    [[nodiscard]] std::optional<std::uint16_t> rowFor(const ModFile& file);

    std::vector<std::shared_ptr<const Mod>> mods_; ///< They own the bytes.
    MediaManifest manifest_;
    std::vector<ByteView> bytes_;
    std::map<MediaHash, std::uint16_t> rows_;
    std::size_t totalBytes_ = 0;
};

} // namespace stockade
