#include "shared/os/files.hpp"

#include "shared/os/file_request.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/output_file.hpp"
#include "shared/os/paths.hpp"
#include "shared/os/system_error.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>
#include <unicode/ustring.h>

#include <array>
#include <sstream>

namespace stockade {
namespace {

/// The file that a chain of symbolic links ends at, which need not exist.
std::filesystem::path linkTarget(std::filesystem::path path) {
    // weakly_canonical throws on a loop, but leaves a link to a missing file as it is.
    while (is_symlink(path = weakly_canonical(path))) path = path.parent_path() / read_symlink(path);
    return path;
}

} // namespace

std::string readFile(const std::filesystem::path& path, std::size_t maxBytes) {
    const auto checked = [&](int result) {
        if (result < 0) throw BadInput(fmt::format("{}: {}", pathText(path), libuvError(result).message()));
        return result;
    };
    const Descriptor file(checked(fileRequest(uv_fs_open, pathText(path).c_str(), UV_FS_O_RDONLY, 0)));
    std::string bytes;
    std::array<char, 65536> block;
    const uv_buf_t buffer = uv_buf_init(block.data(), block.size());
    while (const std::size_t count = checked(fileRequest(uv_fs_read, file.number(), &buffer, 1U, -1))) {
        if (bytes.size() + count > maxBytes) {
            throw BadInput(fmt::format("{}: larger than the limit of {} bytes", pathText(path), maxBytes));
        }
        bytes.append(block.data(), count);
    }
    return bytes;
}

bool isUtf8Text(std::string_view bytes) {
    UErrorCode result = U_ZERO_ERROR;
    u_strFromUTF8(nullptr, 0, nullptr, bytes.data(), static_cast<int>(bytes.size()), &result);
    return result != U_INVALID_CHAR_FOUND && bytes.find('\0') == std::string_view::npos;
}

std::string readTextFile(const std::filesystem::path& path, std::size_t maxBytes) {
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    std::string text = readFile(path, maxBytes);
    std::istringstream lines(text);
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        if (isUtf8Text(line)) continue;
        throw BadInput(fmt::format("{}:{}: this is not UTF-8 text; save it as UTF-8, not as UTF-16 or Windows' ANSI",
                                   pathText(path), number));
    }
    if (text.starts_with(byteOrderMark)) text.erase(0, byteOrderMark.size());
    return text;
}

void writeFile(const std::filesystem::path& path, std::string_view bytes, Readers readers) {
    const std::filesystem::path target = linkTarget(absolute(path));
    if (readers == Readers::Owner) makePrivateFolder(target.parent_path());
    create_directories(target.parent_path());
    std::filesystem::path draft = target;
    draft += fmt::format(".{}.new", uv_os_getpid());
    try {
        OutputFile file(draft, OutputFile::IfExists::Truncate, readers);
        file.write(bytes);
        file.sync();
        file.close();
        std::filesystem::rename(draft, target);
    } catch (const std::system_error& failure) {
        std::error_code ignored;
        std::filesystem::remove(draft, ignored);
        throw std::system_error(failure.code(), "cannot write " + pathText(path));
    }
}

std::error_code accessError(const std::filesystem::path& path, Permission needed) {
    const int mode = needed == Permission::Write ? W_OK : R_OK | W_OK | (needed == Permission::UseFolder ? X_OK : 0);
    return libuvError(fileRequest(uv_fs_access, pathText(path).c_str(), mode));
}

} // namespace stockade
