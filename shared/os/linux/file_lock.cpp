#include "shared/os/file_lock.hpp"

#include "shared/os/paths.hpp"
#include "shared/os/system_error.hpp"

#include <fcntl.h>
#include <sys/file.h>

namespace stockade {
namespace {

Descriptor tryLock(const std::filesystem::path& path, int openFlags) {
    Descriptor lock(open(path.c_str(), openFlags | O_CLOEXEC, 0666));
    if (lock && flock(lock.number(), LOCK_EX | LOCK_NB) == 0) return lock;
    const std::error_code error = lastSystemError();
    if (error == std::errc::operation_would_block) return Descriptor();
    throw std::system_error(error, "cannot lock " + pathText(path));
}

} // namespace

Descriptor tryLockFile(const std::filesystem::path& file) { return tryLock(file, O_WRONLY | O_CREAT); }
Descriptor tryLockFolder(const std::filesystem::path& folder) { return tryLock(folder, O_RDONLY | O_DIRECTORY); }

} // namespace stockade
