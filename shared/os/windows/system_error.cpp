#include "shared/os/system_error.hpp"

#include <uv.h>

#include <cctype>

namespace stockade {
namespace {

/// On Windows libuv has numbers of its own, and the C library has no words for the errors of sockets.
class LibuvCategory final : public std::error_category {
public:
    [[nodiscard]] const char* name() const noexcept override { return "libuv"; }

    [[nodiscard]] std::string message(int code) const override {
        std::string words = uv_strerror(code);
        words.front() = static_cast<char>(std::toupper(words.front()));
        return words;
    }
};

} // namespace

std::error_code lastSystemError() {
    const auto code = static_cast<int>(GetLastError());
    const int translated = uv_translate_sys_error(code);
    return translated == UV_UNKNOWN ? std::error_code(code, std::system_category()) : libuvError(translated);
}

std::error_code libuvError(int result) {
    static const LibuvCategory category;
    switch (result) {
    case UV_EACCES:
    case UV_EPERM: return make_error_code(std::errc::permission_denied);
    case UV_EEXIST: return make_error_code(std::errc::file_exists);
    case UV_EISDIR: return make_error_code(std::errc::is_a_directory);
    case UV_ENOENT: return make_error_code(std::errc::no_such_file_or_directory);
    case UV_ENOSPC: return make_error_code(std::errc::no_space_on_device);
    default: return result < 0 ? std::error_code(result, category) : std::error_code();
    }
}

} // namespace stockade
