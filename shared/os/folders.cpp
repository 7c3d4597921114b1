#include "shared/os/folders.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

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

std::filesystem::path programFolder() { return std::filesystem::read_symlink("/proc/self/exe").parent_path(); }
std::filesystem::path assetFolder() { return programFolder().parent_path() / "share" / "stockade"; }
std::filesystem::path userDataFolder() { return xdgFolder("XDG_DATA_HOME", ".local/share"); }
std::filesystem::path userConfigFolder() { return xdgFolder("XDG_CONFIG_HOME", ".config"); }

void makePrivateFolder(const std::filesystem::path& folder) {
    std::filesystem::path above;
    for (const std::filesystem::path& part : folder) {
        above /= part;
        if (!is_directory(above) && mkdir(above.c_str(), 0700) != 0 && (errno != EEXIST || !is_directory(above))) {
            throw std::system_error(errno, std::generic_category(), "cannot make the folder " + above.string());
        }
    }
}

std::filesystem::path expandHome(const std::filesystem::path& typed) {
    if (typed.empty() || *typed.begin() != "~") return typed;
    return homeFolder().concat(typed.native().substr(1));
}

} // namespace stockade
