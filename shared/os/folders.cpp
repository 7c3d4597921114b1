#include "shared/os/folders.hpp"

#include "shared/os/file_request.hpp"
#include "shared/os/paths.hpp"
#include "shared/os/system_error.hpp"

#include <array>
#include <cstdlib>

namespace stockade {
namespace {

std::filesystem::path homeFolder() {
    const char* home = std::getenv("HOME");
    return home != nullptr ? home : ".";
}

std::filesystem::path xdgFolder(const char* variable, const char* underHome) {
    // The XDG rules ignore a value that is empty or relative.
    const char* chosen = std::getenv(variable);
    if (chosen != nullptr && *chosen == '/') return std::filesystem::path(chosen) / "stockade";
    return homeFolder() / underHome / "stockade";
}

} // namespace

std::filesystem::path programFolder() {
    std::array<char, 4096> program{};
    std::size_t length = program.size();
    if (const std::error_code error = libuvError(uv_exepath(program.data(), &length))) {
        throw std::system_error(error, "cannot find the program's own folder");
    }
    return std::filesystem::path(program.data()).parent_path();
}

std::filesystem::path assetFolder() { return programFolder().parent_path() / "share" / "stockade"; }
std::filesystem::path userDataFolder() { return xdgFolder("XDG_DATA_HOME", ".local/share"); }
std::filesystem::path userConfigFolder() { return xdgFolder("XDG_CONFIG_HOME", ".config"); }

void makePrivateFolder(const std::filesystem::path& folder) {
    std::filesystem::path above;
    for (const std::filesystem::path& part : folder) {
        above /= part;
        if (is_directory(above)) continue;
        const std::error_code error = libuvError(fileRequest(uv_fs_mkdir, pathText(above).c_str(), 0700));
        // Another process may have made it meanwhile.
        if (error && !is_directory(above)) throw std::system_error(error, "cannot make the folder " + pathText(above));
    }
}

std::filesystem::path expandHome(const std::filesystem::path& typed) {
    if (typed.empty() || *typed.begin() != "~") return typed;
    return homeFolder().concat(typed.native().substr(1));
}

} // namespace stockade
