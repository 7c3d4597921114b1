#include "shared/os/folders.hpp"

#include "shared/os/per_system.hpp"
#include "shared/os/system_error.hpp"
#include "shared/os/windows/win32.hpp"

#include <shlobj.h>

#include <memory>

namespace stockade {
namespace {

std::filesystem::path knownFolder(const KNOWNFOLDERID& id) {
    wchar_t* name = nullptr;
    const HRESULT result = SHGetKnownFolderPath(id, KF_FLAG_DONT_VERIFY, nullptr, &name);
    const std::unique_ptr<wchar_t, decltype(&CoTaskMemFree)> owner(name, CoTaskMemFree);
    if (FAILED(result)) throw std::system_error(result, std::system_category(), "cannot find the user's folders");
    return name;
}

} // namespace

std::filesystem::path homeFolder() { return knownFolder(FOLDERID_Profile); }
std::filesystem::path assetFolder() { return programFolder() / "assets"; }
std::filesystem::path userDataFolder() { return knownFolder(FOLDERID_LocalAppData) / "Stockade"; }
std::filesystem::path userConfigFolder() { return knownFolder(FOLDERID_RoamingAppData) / "Stockade"; }

std::error_code makeOwnersFolder(const std::filesystem::path& folder) {
    SECURITY_ATTRIBUTES security = ownerOnly();
    return CreateDirectoryW(folder.c_str(), &security) != FALSE ? std::error_code() : lastSystemError();
}

} // namespace stockade
