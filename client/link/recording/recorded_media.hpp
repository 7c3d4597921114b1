#pragma once

#include "client/link/recording/recorder.hpp"
#include "shared/protocol/media/match_media.hpp"

#include <map>

namespace stockade {

/// The pictures and sounds that a replay holds. A file serves the whole replay, wherever in it its record is.
class RecordedMedia {
public:
    RecordedMedia() = default;
    /// The records' bytes must outlive it.
    explicit RecordedMedia(std::span<const Record> records);

    /// Makes media() those of this manifest. Files that the replay lacks are left out, with no fault.
    void follow(const MediaManifest& manifest);
    /// Null if the manifest has no files.
    [[nodiscard]] const std::shared_ptr<const MatchMedia>& media() const { return media_; }

private:
    std::map<MediaHash, ByteView> files_;
    std::shared_ptr<const MatchMedia> media_;
};

} // namespace stockade
