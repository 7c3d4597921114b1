#include "server/host/saving/data_folder.hpp"

#include "server/store/store.hpp"
#include "shared/os/file_lock.hpp"
#include "shared/os/files.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>

namespace stockade {

void prepareDataFolder(const std::filesystem::path& folder) {
    try {
        makePrivateFolder(folder);
        if (const std::error_code error = accessError(folder, Permission::UseFolder)) throw std::system_error(error);
    } catch (const std::system_error& fault) {
        // A full disk is no fault of the settings.
        if (fault.code() == std::errc::no_space_on_device) throw;
        throw BadInput(fmt::format("cannot write to the data folder {}: {}", pathText(folder), fault.code().message()));
    }
    // SQLite would open it all the same, and every save would fail.
    const std::filesystem::path database = folder / Store::fileName;
    const std::error_code error = accessError(database, Permission::ReadAndWrite);
    if (error && error != std::errc::no_such_file_or_directory) {
        throw BadInput(fmt::format("cannot write to {}: {}", pathText(database), error.message()));
    }
}

Descriptor claimDataFolder(const std::filesystem::path& folder) {
    if (Descriptor claim = tryLockFolder(folder)) return claim;
    throw std::runtime_error(fmt::format(
        "the data folder {} is in use by another server; give each its own --data-dir and --port", pathText(folder)));
}

} // namespace stockade
