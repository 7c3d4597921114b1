#include "shared/protocol/media/match_media.hpp"

#include "shared/protocol/media/media_check.hpp"

#include <fmt/core.h>

#include <cassert>
#include <utility>

namespace stockade {

MatchMedia::MatchMedia(MediaManifest manifest)
    : manifest_(std::move(manifest)), files_(manifest_.files.size()), awaited_(manifest_.files.size(), true) {
    std::size_t total = 0;
    for (std::size_t row = 0; row < manifest_.files.size(); ++row) {
        const MediaEntry& entry = manifest_.files[row];
        if (const auto fault = faultInMediaEntry(entry.path, entry.size)) {
            refuse(row, *fault);
        } else if (total + entry.size > maxMediaBytes) {
            refuse(row, fmt::format("the files together have more than {} bytes", maxMediaBytes));
        } else {
            total += entry.size;
        }
    }
}

void MatchMedia::offer(std::size_t row, Bytes bytes) {
    assert(awaits(row));
    const MediaEntry& entry = manifest_.files[row];
    if (bytes.size() != entry.size || mediaHashOf(bytes) != entry.hash)
        return refuse(row, "it is not the file that the server named");
    if (const auto fault = faultInMedia(entry.path, bytes)) return refuse(row, *fault);
    files_[row] = std::make_shared<const Bytes>(std::move(bytes));
    awaited_[row] = false;
}

void MatchMedia::refuse(std::size_t row, const std::string& cause) {
    faults_.push_back(fmt::format("{}: {}", manifest_.files[row].path, cause));
    awaited_[row] = false;
}

std::string_view suffixOf(MediaPurpose purpose) {
    constexpr std::array suffixes{"", ".left", ".right", ".glow", ".portrait", ".attack", ".hurt", ".death"};
    return suffixes.at(static_cast<std::size_t>(purpose));
}

std::string modMediaName(MediaOwner owner, std::string_view name, MediaPurpose purpose) {
    constexpr std::array owners{"kind", "weapon", "upgrade"};
    return fmt::format("{}:{}{}", owners.at(static_cast<std::size_t>(owner)), name, suffixOf(purpose));
}

} // namespace stockade
