#include "shared/os/files.hpp"

#include "shared/os/folders.hpp"
#include "shared/world/bad_input.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unicode/ustring.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <sstream>
#include <system_error>

namespace stockade {
namespace {

using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// The file that a chain of symbolic links ends at, which need not exist.
std::filesystem::path linkTarget(std::filesystem::path path) {
    // weakly_canonical throws on a loop, but leaves a link to a missing file as it is.
    while (is_symlink(path = weakly_canonical(path))) path = path.parent_path() / read_symlink(path);
    return path;
}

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

bool isUtf8Text(std::string_view bytes) {
    UErrorCode result = U_ZERO_ERROR;
    u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<int>(bytes.size()), &result);
    return result != U_INVALID_CHAR_FOUND && bytes.find('\0') == std::string_view::npos;
}

std::string readTextFile(const std::filesystem::path& path, std::size_t mostBytes) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    std::string text = readFile(path, mostBytes);
    std::istringstream lines(text);
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        if (isUtf8Text(line)) continue;
        throw BadInput(fmt::format("{}:{}: this is not UTF-8 text; save it as UTF-8, not as UTF-16 or Windows' ANSI",
                                   path.string(), number));
    }
    if (text.starts_with(byteOrderMark)) text.erase(0, byteOrderMark.size());
    return text;
}

void writeFile(const std::filesystem::path& path, std::string_view bytes, Readers readers) {
    const std::filesystem::path target = linkTarget(absolute(path));
    if (readers == Readers::Owner) makePrivateFolder(target.parent_path());
    create_directories(target.parent_path());
    const std::string draft = fmt::format("{}.{}.new", target.string(), getpid());
    const int mode = readers == Readers::Owner ? 0600 : 0666;
    const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, mode);
    const File file(descriptor < 0 ? nullptr : fdopen(descriptor, "wb"), std::fclose);
    if (file && std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size() &&
        std::fflush(file.get()) == 0 && fsync(descriptor) == 0 && std::rename(draft.c_str(), target.c_str()) == 0) {
        return;
    }
    const int cause = errno;
    unlink(draft.c_str());
    throw std::system_error(cause, std::generic_category(), "cannot write " + path.string());
}

} // namespace stockade
