#include "shared/os/folders.hpp"

#include <cstdlib>

namespace stockade {
namespace {

std::filesystem::path xdgFolder(const char* variable, const char* underHome) {
    // The XDG rules ignore a value that is empty or relative.
    const char* chosen = std::getenv(variable);
    if (chosen != nullptr && *chosen == '/') return std::filesystem::path(chosen) / "stockade";
    const char* home = std::getenv("HOME");
    return std::filesystem::path(home != nullptr ? home : ".") / underHome / "stockade";
}

} // namespace

std::filesystem::path programFolder() { return std::filesystem::read_symlink("/proc/self/exe").parent_path(); }
std::filesystem::path assetFolder() { return programFolder().parent_path() / "share" / "stockade"; }
std::filesystem::path userDataFolder() { return xdgFolder("XDG_DATA_HOME", ".local/share"); }
std::filesystem::path userConfigFolder() { return xdgFolder("XDG_CONFIG_HOME", ".config"); }

} // namespace stockade
