// Sending a mod's media during play.
//
// A download is far larger than anything else that a client is sent, and shares its link and its reliable stream with
// play. So nothing of it is ever queued. After a client's snapshot has gone, chunks are cut to fit what is left of its
// rate and of its stream's window: see ReliableStream::sendSpare().
//
// A client is sent each file at most once for each manifest, however often it asks.
#pragma once

#include "server/replicate/media/media_catalogue.hpp"

#include <set>

namespace stockade {

/// The files that one client has asked for. Make a new one for a new catalogue.
class MediaSender {
public:
    /// A hash that the catalogue lacks is passed over, since it may be of the last manifest.
    void request(const MediaCatalogue& catalogue, const MediaRequest& request);

    [[nodiscard]] bool done() const { return current_ == wanted_.size(); }
    /// The next MediaChunk, encoded in at most `maxBytes`. It must not be done().
    [[nodiscard]] Bytes nextChunk(const MediaCatalogue& catalogue, std::size_t maxBytes);

private:
    std::set<std::uint16_t> asked_;
    std::vector<std::uint16_t> wanted_; ///< The same rows, in the order of asking.
    std::size_t current_ = 0;
    std::size_t sent_ = 0; ///< Of the current file.
};

} // namespace stockade
