#include "shared/os/folders.hpp"

#include "shared/os/per_system.hpp"
#include "shared/os/system_error.hpp"

#include <sys/stat.h>

#include <cstdlib>

namespace stockade {
namespace {

std::filesystem::path xdgFolder(const char* variable, const char* underHome) {
    // The XDG rules ignore a value that is empty or relative.
    const char* chosen = std::getenv(variable);
    if (chosen != nullptr && *chosen == '/') return std::filesystem::path(chosen) / "stockade";
    return homeFolder() / underHome / "stockade";
}

} // namespace

std::filesystem::path homeFolder() {
    const char* home = std::getenv("HOME");
    return home != nullptr ? home : ".";
}

std::filesystem::path assetFolder() { return programFolder().parent_path() / "share" / "stockade"; }
std::filesystem::path userDataFolder() { return xdgFolder("XDG_DATA_HOME", ".local/share"); }
std::filesystem::path userConfigFolder() { return xdgFolder("XDG_CONFIG_HOME", ".config"); }

std::error_code makeOwnersFolder(const std::filesystem::path& folder) {
    return mkdir(folder.c_str(), 0700) == 0 ? std::error_code() : lastSystemError();
}

} // namespace stockade
