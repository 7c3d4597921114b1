#pragma once

#include "shared/protocol/media/media_manifest.hpp"

#include <memory>

namespace stockade {

/// A manifest, and those of its files that a client has and has found sound.
class MatchMedia {
public:
    /// Refuses at once each file whose name or size is not allowed.
    explicit MatchMedia(MediaManifest manifest);

    /// Whether a row is in the manifest, and its file has been neither taken nor refused.
    [[nodiscard]] bool awaits(std::size_t row) const { return row < awaited_.size() && awaited_[row]; }
    /// Takes an awaited file if it has the manifest's hash and passes faultInMedia(), and otherwise refuses it.
    void offer(std::size_t row, Bytes bytes);

    [[nodiscard]] const MediaManifest& manifest() const { return manifest_; }
    /// Null unless it has been taken.
    [[nodiscard]] std::shared_ptr<const Bytes> file(std::size_t row) const { return files_.at(row); }
    /// "PATH: CAUSE" for each file that was refused.
    [[nodiscard]] const std::vector<std::string>& faults() const { return faults_; }

private:
    void refuse(std::size_t row, const std::string& cause);

    MediaManifest manifest_;
    std::vector<std::shared_ptr<const Bytes>> files_;
    std::vector<bool> awaited_;
    std::vector<std::string> faults_;
};

/// What the window calls a picture or a sound of a mod, such as "kind:moth" or "kind:moth.glow". No name of the game's
/// own has a colon.
[[nodiscard]] std::string modMediaName(MediaOwner owner, std::string_view name,
                                       MediaPurpose purpose = MediaPurpose::Sprite);
/// What a purpose adds to a name: nothing, ".left", ".glow" and so on.
[[nodiscard]] std::string_view suffixOf(MediaPurpose purpose);

} // namespace stockade
