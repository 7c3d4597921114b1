// Fetching a mod's media.
//
// The server lists its files by hash. Those that the cache has are read from there, and the rest are asked for in one
// request. The match goes on meanwhile, with the last media or with none.
//
// The server is not trusted. No more is ever held than its manifest announced, within the limits of media_check.hpp,
// and a file reaches the window, the cache or a replay only after its hash and its framing have been checked.
// A manifest can cost much reading and decoding, so however many come, only the latest is begun in each period.
#pragma once

#include "client/link/media/media_cache.hpp"
#include "client/link/media/media_progress.hpp"
#include "shared/os/clock.hpp"
#include "shared/protocol/media/match_media.hpp"

#include <map>
#include <set>
#include <utility>

namespace stockade {

class MediaDownload {
public:
    static constexpr std::chrono::milliseconds minManifestPeriod{500};

    /// With no cache, every file is fetched.
    explicit MediaDownload(std::optional<MediaCache> cache) : cache_(std::move(cache)) {}

    /// Has beginIfDue() start on this manifest, in place of any that is waiting.
    void expect(const MediaManifest& manifest);
    /// Call it on each frame. Gives what begin() does, or an empty request if no manifest is due.
    [[nodiscard]] MediaRequest beginIfDue(Instant now);
    /// Starts on a manifest, and drops any half-fetched file. Gives what to ask the server for, which may be nothing.
    [[nodiscard]] MediaRequest begin(const MediaManifest& manifest);
    /// A chunk of a file that is not awaited is passed over, since it may answer an earlier request.
    void take(const MediaChunk& chunk);

    /// Nothing unless files are awaited.
    [[nodiscard]] std::optional<MediaProgress> progress() const;
    /// Of the last manifest whose files have all been taken or refused. Null if that had none.
    [[nodiscard]] const std::shared_ptr<const MatchMedia>& media() const { return media_; }
    /// The files that have been taken since the last call, from the server or the cache, for a replay to keep.
    /// One that has been given before is left out.
    [[nodiscard]] std::vector<std::shared_ptr<const Bytes>> takeNewFiles() { return std::exchange(newFiles_, {}); }
    /// Why the cache cannot be written. It is given once.
    [[nodiscard]] std::optional<std::string> takeCacheFailure() { return std::exchange(cacheFailure_, std::nullopt); }

private:
    [[nodiscard]] bool takeFromStore(std::size_t row);
    /// Gives the file, unless it is refused.
    std::shared_ptr<const Bytes> offer(std::size_t row, Bytes bytes);
    void publishIfWhole();

    struct Waiting {
        MediaManifest manifest;
        /// An earlier request may cross it on the way. The server then answers by its rows, and only once.
        std::vector<MediaChunk> chunks;
        std::size_t bytes = 0;
    };

    std::optional<Waiting> waiting_;
    Instant due_ = Instant::min();
    std::set<MediaHash> given_; ///< To newFiles_.
    std::optional<MediaCache> cache_;
    std::shared_ptr<const MatchMedia> media_;
    std::shared_ptr<MatchMedia> next_;     ///< Null unless files are awaited.
    std::map<std::size_t, Bytes> partial_; ///< What has come of each awaited file, by row.
    MediaProgress progress_;
    std::vector<std::shared_ptr<const Bytes>> newFiles_;
    std::optional<std::string> cacheFailure_;
};

/// Whole messages from a server, less their MediaChunks. They must be well formed.
[[nodiscard]] Bytes withoutMediaChunks(ByteView messages);

} // namespace stockade
