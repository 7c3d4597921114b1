#include "client/link/media/media_cache.hpp"

#include "shared/net/octets.hpp"
#include "shared/os/files.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/output_file.hpp"
#include "shared/os/paths.hpp"
#include "shared/protocol/media/media_check.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace stockade {
namespace {

struct CachedFile {
    std::filesystem::path path;
    std::uintmax_t bytes = 0;
    std::filesystem::file_time_type used;
};

bool isHashName(std::string_view name) {
    return name.size() == 2 * sizeof(MediaHash) && name.find_first_not_of("0123456789abcdef") == std::string_view::npos;
}

/// The cache's own files, from the one that was used longest ago.
std::vector<CachedFile> filesIn(const std::filesystem::path& folder) {
    std::vector<CachedFile> files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        const std::uintmax_t bytes = entry->file_size(error);
        if (error || !isHashName(pathText(entry->path().filename()))) continue;
        files.push_back({entry->path(), std::max(bytes, MediaCache::minFileBytes), entry->last_write_time(error)});
    }
    std::ranges::sort(files, {}, &CachedFile::used);
    return files;
}

} // namespace

MediaCache::MediaCache(std::filesystem::path folder, std::uintmax_t limit)
    : folder_(std::move(folder)), limit_(limit) {}

std::filesystem::path MediaCache::pathOf(const MediaHash& hash) const {
    std::string name;
    for (const std::uint8_t byte : hash.bytes) name += fmt::format("{:02x}", byte);
    return folder_ / name;
}

std::optional<Bytes> MediaCache::find(const MediaHash& hash) const {
    const std::filesystem::path path = pathOf(hash);
    std::error_code ignored;
    if (!is_regular_file(path, ignored)) return std::nullopt;
    try {
        const std::string bytes = readFile(path, maxMediaFileBytes);
        if (mediaHashOf(octetsOf(bytes)) != hash) return std::nullopt;
        last_write_time(path, std::filesystem::file_time_type::clock::now(), ignored);
        return Bytes(bytes.begin(), bytes.end());
    } catch (const BadInput&) {
        return std::nullopt;
    }
}

void MediaCache::makeRoom(std::span<const std::uint32_t> sizes) const {
    const std::vector<CachedFile> files = filesIn(folder_);
    std::uintmax_t total = 0;
    for (const std::uintmax_t size : sizes) total += std::max(size, minFileBytes);
    for (const CachedFile& file : files) total += file.bytes;
    std::error_code ignored;
    for (const CachedFile& file : files) {
        if (total > limit_ && remove(file.path, ignored)) total -= file.bytes;
    }
}

std::optional<std::string> MediaCache::keep(const MediaHash& hash, ByteView bytes) const {
    const std::filesystem::path path = pathOf(hash);
    try {
        makePrivateFolder(folder_);
        remove(path); // A damaged copy.
        OutputFile file(path, OutputFile::IfExists::Fail);
        file.write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
        file.close();
    } catch (const std::system_error& failure) {
        // Another window may be keeping the same file.
        if (failure.code() != std::errc::file_exists || !is_directory(folder_)) return failure.what();
    }
    return std::nullopt;
}

} // namespace stockade
