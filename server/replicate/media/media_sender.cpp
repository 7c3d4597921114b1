#include "server/replicate/media/media_sender.hpp"

#include "shared/protocol/messages.hpp"

#include <algorithm>
#include <cassert>

namespace stockade {

void MediaSender::request(const MediaCatalogue& catalogue, const MediaRequest& request) {
    for (const MediaHash& hash : request.files) {
        const std::optional<std::uint16_t> row = catalogue.find(hash);
        if (row && asked_.insert(*row).second) wanted_.push_back(*row);
    }
}

Bytes MediaSender::nextChunk(const MediaCatalogue& catalogue, std::size_t maxBytes) {
    constexpr std::size_t maxHeadBytes = 7; // The type, the row and two lengths.
    assert(!done() && maxBytes > maxHeadBytes);
    const std::uint16_t row = wanted_[current_];
    const ByteView rest = catalogue.bytesOf(row).subspan(sent_);
    const ByteView part = rest.first(std::min(rest.size(), maxBytes - maxHeadBytes));
    sent_ += part.size();
    if (part.size() == rest.size()) {
        ++current_;
        sent_ = 0;
    }
    return encodeFromServer(MediaChunk{row, {part.begin(), part.end()}});
}

} // namespace stockade
