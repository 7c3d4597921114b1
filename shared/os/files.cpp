#include "shared/os/files.hpp"

#include "shared/world/bad_input.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <system_error>

namespace stockade {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

} // namespace

std::string readFile(const std::filesystem::path& path, std::size_t mostBytes) {
    const auto failure = [&] { return BadInput(fmt::format("{}: {}", path.string(), std::strerror(errno))); };
    const File file(std::fopen(path.c_str(), "rbe"), std::fclose);
    if (!file) throw failure();
    std::string bytes;
    std::array<char, 65536> block;
    while (const std::size_t count = std::fread(block.data(), 1, block.size(), file.get())) {
        if (bytes.size() + count > mostBytes) {
            throw BadInput(fmt::format("{}: larger than the limit of {} bytes", path.string(), mostBytes));
        }
        bytes.append(block.data(), count);
    }
    if (std::ferror(file.get()) != 0) throw failure();
    return bytes;
}

void writeFile(const std::filesystem::path& path, std::string_view bytes, Readers readers) {
    if (path.has_parent_path()) std::filesystem::create_directories(path.parent_path());
    const std::string draft = fmt::format("{}.{}.new", path.string(), getpid());
    const int mode = readers == Readers::Owner ? 0600 : 0666;
    const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode);
    const File file(descriptor < 0 ? nullptr : fdopen(descriptor, "wb"), std::fclose);
    if (file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
        std::fflush(file.get()) == 0 && fsync(descriptor) == 0 && std::rename(draft.c_str(), path.c_str()) == 0) {
        return;
    }
    const int cause = errno;
    unlink(draft.c_str());
    throw std::system_error(cause, std::generic_category(), "cannot write " + path.string());
}

} // namespace stockade
