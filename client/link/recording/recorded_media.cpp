#include "client/link/recording/recorded_media.hpp"

#include <utility>

namespace stockade {

RecordedMedia::RecordedMedia(std::span<const Record> records) {
    for (const Record& record : records) {
        if (record.type == RecordType::Media) files_.emplace(mediaHashOf(record.bytes), record.bytes);
    }
}

void RecordedMedia::follow(const MediaManifest& manifest) {
    if (manifest.files.empty()) return media_.reset();
    if (media_ && media_->manifest() == manifest) return;
    auto media = std::make_shared<MatchMedia>(manifest);
    for (std::size_t row = 0; row < manifest.files.size(); ++row) {
        const auto found = files_.find(manifest.files[row].hash);
        if (found != files_.end() && media->awaits(row))
            media->offer(row, {found->second.begin(), found->second.end()});
    }
    media_ = std::move(media);
}

} // namespace stockade
