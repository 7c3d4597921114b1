#include "server/host/saving/data_folder.hpp"

#include "server/store/store.hpp"
#include "shared/os/folders.hpp"
#include "shared/world/bad_input.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <cstring>

namespace stockade {

void prepareDataFolder(const std::filesystem::path& folder) {
    try {
        makePrivateFolder(folder);
        if (access(folder.c_str(), R_OK | W_OK | X_OK) != 0) throw std::system_error(errno, std::generic_category());
    } catch (const std::system_error& fault) {
        // A full disk is no fault of the settings.
        if (fault.code() == std::errc::no_space_on_device) throw;
        throw BadInput(fmt::format("cannot write to the data folder {}: {}", folder.string(), fault.code().message()));
    }
    // SQLite would open it all the same, and every save would fail.
    const std::filesystem::path database = folder / Store::fileName;
    if (access(database.c_str(), R_OK | W_OK) != 0 && errno != ENOENT) {
        throw BadInput(fmt::format("cannot write to {}: {}", database.string(), std::strerror(errno)));
    }
}

Descriptor claimDataFolder(const std::filesystem::path& folder) {
    Descriptor claim(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
    if (claim && flock(claim.number(), LOCK_EX | LOCK_NB) == 0) return claim;
    if (errno != EWOULDBLOCK) throw std::system_error(errno, std::generic_category(), "cannot lock " + folder.string());
    throw std::runtime_error(fmt::format(
        "the data folder {} is in use by another server; give each its own --data-dir and --port", folder.string()));
}

} // namespace stockade
