#include "tests/support/systems.hpp"

#include "shared/os/system_error.hpp"
#include "tests/support/full_disk.hpp"

#include <sys/resource.h>
#include <sys/stat.h>

#include <csignal>
#include <cstdlib>
#include <utility>

namespace stockade {
namespace {

/// Gives the limit that there was.
rlim_t limitFileSize(rlim_t bytes) {
    rlimit limit{};
    getrlimit(RLIMIT_FSIZE, &limit);
    const rlim_t before = std::exchange(limit.rlim_cur, bytes);
    setrlimit(RLIMIT_FSIZE, &limit);
    return before;
}

} // namespace

bool underWine() { return false; }

void setVariable(const std::string& name, const std::string& value) { setenv(name.c_str(), value.c_str(), 1); }
void unsetVariable(const std::string& name) { unsetenv(name.c_str()); }

bool isOwnersAlone(const std::filesystem::path& path) {
    return status(path).permissions() == std::filesystem::perms{is_directory(path) ? 0700U : 0600U};
}

void makeFifo(const std::filesystem::path& path) {
    if (mkfifo(path.c_str(), 0600) != 0) throw std::system_error(lastSystemError(), "mkfifo");
}

FullDisk::FullDisk() : limitBefore_(limitFileSize(0)) { std::signal(SIGXFSZ, SIG_IGN); }
FullDisk::~FullDisk() { limitFileSize(limitBefore_); }

} // namespace stockade
