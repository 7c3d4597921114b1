#include "shared/os/file_lock.hpp"

#include "shared/os/paths.hpp"
#include "shared/os/system_error.hpp"
#include "shared/os/windows/win32.hpp"

namespace stockade {
namespace {

/// The lock is to have the file open, and to share it with nobody.
Descriptor tryLock(const std::filesystem::path& file, DWORD flags) {
    Descriptor lock = adoptHandle(CreateFileW(file.c_str(), GENERIC_WRITE, 0, nullptr, OPEN_ALWAYS, flags, nullptr));
    if (lock || GetLastError() == ERROR_SHARING_VIOLATION) return lock;
    const std::error_code error = lastSystemError();
    throw std::system_error(error, "cannot lock " + pathText(file));
}

} // namespace

Descriptor tryLockFile(const std::filesystem::path& file) { return tryLock(file, FILE_ATTRIBUTE_NORMAL); }

Descriptor tryLockFolder(const std::filesystem::path& folder) {
    return tryLock(folder / "folder.lock", FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE);
}

} // namespace stockade
