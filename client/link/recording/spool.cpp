#include "client/link/recording/spool.hpp"

#include "shared/os/folders.hpp"
#include "shared/world/bad_input.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

namespace stockade {
namespace {

constexpr int mostNames = 1000;

std::string lastError() { return std::generic_category().message(errno); }

/// An empty file, as mktemp leaves, or a device or a pipe has nothing to lose.
bool holdsSomething(const std::filesystem::path& file) {
    struct stat status{};
    return stat(file.c_str(), &status) == 0 && (S_ISDIR(status.st_mode) || status.st_size > 0);
}

/// "match.replay", and failing that "match-2.replay" and so on. Gives -1 and sets errno if there is none to be had.
int openUnused(const std::filesystem::path& file, bool mayExist) {
    for (int number = 1; number <= mostNames; ++number) {
        std::filesystem::path name = file;
        if (number > 1) name.replace_filename(file.stem()) += "-" + std::to_string(number) + file.extension().string();
        const bool reuse = mayExist && number == 1 && !holdsSomething(name);
        const int descriptor =
            open(name.c_str(), O_WRONLY | O_CREAT | O_APPEND | O_CLOEXEC | (reuse ? 0 : O_EXCL), 0666);
        if (descriptor >= 0 || errno != EEXIST) return descriptor;
    }
    return -1;
}

bool writeAll(int descriptor, ByteView bytes) {
    while (!bytes.empty()) {
        const ssize_t count = write(descriptor, bytes.data(), bytes.size());
        if (count < 0 && errno != EINTR) return false;
        if (count > 0) bytes = bytes.subspan(static_cast<std::size_t>(count));
    }
    return true;
}

} // namespace

Spool::Spool(std::filesystem::path file) : file_(std::move(file)) {
    const auto refusal = [&](const std::string& cause) {
        return BadInput(file_.string() + ": cannot record there: " + cause);
    };
    if (holdsSomething(file_)) throw refusal("it exists already; choose another name, or remove it");
    const std::filesystem::path folder = absolute(file_).parent_path();
    try {
        makePrivateFolder(folder);
    } catch (const std::system_error& error) {
        throw refusal(error.what());
    }
    const bool existed = access(file_.c_str(), F_OK) == 0;
    if (access(existed ? file_.c_str() : (folder / ".").c_str(), W_OK) != 0) throw refusal(lastError());
    writer_ = std::thread([this, existed] { run(existed); });
}

Spool::~Spool() {
    {
        const std::lock_guard lock(mutex_);
        closing_ = true;
    }
    wake_.notify_one();
    writer_.join();
    if (!failure_.empty() && !told_) std::fprintf(stderr, "%s is cut short: %s\n", file_.c_str(), failure_.c_str());
}

std::string Spool::append(ByteView bytes) {
    const std::lock_guard lock(mutex_);
    if (failure_.empty() && backlog_.size() + bytes.size() > mostBacklog) failure_ = "the disk cannot keep up";
    told_ = !failure_.empty();
    if (!told_) backlog_.insert(backlog_.end(), bytes.begin(), bytes.end());
    wake_.notify_one();
    return failure_;
}

void Spool::run(bool existed) {
    int descriptor = -1;
    std::string failure;
    std::unique_lock lock(mutex_);
    while (failure.empty()) {
        wake_.wait(lock, [this] { return closing_ || !backlog_.empty(); });
        if (backlog_.empty()) break;
        const Bytes bytes = std::exchange(backlog_, {});
        lock.unlock();
        if (descriptor < 0) descriptor = openUnused(file_, existed);
        if (descriptor < 0 || !writeAll(descriptor, bytes)) failure = lastError();
        lock.lock();
    }
    // A network file system may keep a failure until the file is closed.
    if (descriptor >= 0 && close(descriptor) != 0 && failure.empty()) failure = lastError();
    if (failure_.empty()) failure_ = failure;
}

} // namespace stockade
