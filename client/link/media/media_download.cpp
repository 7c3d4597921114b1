#include "client/link/media/media_download.hpp"

#include "shared/protocol/media/media_check.hpp"
#include "shared/protocol/messages.hpp"

#include <algorithm>

namespace stockade {
namespace {

constexpr std::size_t maxHashesRemembered = 65'536;

} // namespace

void MediaDownload::expect(const MediaManifest& manifest) { waiting_ = Waiting{manifest, {}, 0}; }

MediaRequest MediaDownload::beginIfDue(Instant now) {
    if (!waiting_ || now < due_) return {};
    due_ = now + minManifestPeriod;
    const Waiting waiting = std::move(*waiting_);
    waiting_.reset();
    MediaRequest request = begin(waiting.manifest);
    for (const MediaChunk& chunk : waiting.chunks) take(chunk);
    return request;
}

MediaRequest MediaDownload::begin(const MediaManifest& manifest) {
    next_.reset();
    partial_.clear();
    progress_ = {};
    if (manifest.files.empty()) media_.reset();
    if (manifest.files.empty() || (media_ && media_->manifest() == manifest)) return {};

    next_ = std::make_shared<MatchMedia>(manifest);
    MediaRequest request;
    std::vector<std::uint32_t> sizes;
    for (std::size_t row = 0; row < manifest.files.size(); ++row) {
        if (!next_->awaits(row) || takeFromStore(row)) continue;
        partial_[row] = {};
        request.files.push_back(manifest.files[row].hash);
        sizes.push_back(manifest.files[row].size);
        progress_.total += sizes.back();
    }
    if (cache_ && !sizes.empty()) cache_->makeRoom(sizes);
    publishIfWhole();
    return request;
}

/// Looks among the last media, and then in the cache.
bool MediaDownload::takeFromStore(std::size_t row) {
    const MediaHash& hash = next_->manifest().files[row].hash;
    for (std::size_t old = 0; media_ && old < media_->manifest().files.size(); ++old) {
        if (media_->manifest().files[old].hash != hash || !media_->file(old)) continue;
        next_->offer(row, *media_->file(old));
        return true;
    }
    std::optional<Bytes> cached = cache_ ? cache_->find(hash) : std::nullopt;
    if (!cached) return false;
    offer(row, std::move(*cached));
    return true;
}

std::shared_ptr<const Bytes> MediaDownload::offer(std::size_t row, Bytes bytes) {
    next_->offer(row, std::move(bytes));
    if (given_.size() == maxHashesRemembered) given_.clear();
    const bool isNew = next_->file(row) && given_.insert(next_->manifest().files[row].hash).second;
    if (isNew) newFiles_.push_back(next_->file(row));
    return next_->file(row);
}

void MediaDownload::take(const MediaChunk& chunk) {
    if (waiting_) {
        waiting_->bytes += sizeof(chunk) + chunk.bytes.size();
        if (waiting_->bytes <= maxMediaBytes) waiting_->chunks.push_back(chunk);
        return;
    }
    const auto found = partial_.find(chunk.file);
    if (found == partial_.end()) return;
    const MediaEntry& entry = next_->manifest().files[chunk.file];
    Bytes& bytes = found->second;
    const std::size_t count = std::min<std::size_t>(chunk.bytes.size(), entry.size - bytes.size());
    bytes.insert(bytes.end(), chunk.bytes.begin(), chunk.bytes.begin() + static_cast<std::ptrdiff_t>(count));
    progress_.fetched += count;
    if (bytes.size() < entry.size) return;

    const std::shared_ptr<const Bytes> file = offer(chunk.file, std::move(bytes));
    partial_.erase(found);
    if (file && cache_) {
        cacheFailure_ = cache_->keep(entry.hash, *file);
        if (cacheFailure_) cache_.reset();
    }
    publishIfWhole();
}

void MediaDownload::publishIfWhole() {
    if (partial_.empty()) media_ = std::exchange(next_, nullptr);
}

std::optional<MediaProgress> MediaDownload::progress() const { return next_ ? std::optional(progress_) : std::nullopt; }

Bytes withoutMediaChunks(ByteView messages) {
    const std::vector<ServerMessage> decoded = decodeFromServer(messages).value();
    Bytes rest;
    for (const ServerMessage& message : decoded) {
        if (!std::holds_alternative<MediaChunk>(message)) appendMessage(rest, message);
    }
    return rest;
}

} // namespace stockade
