#include "client/link/recording/spool.hpp"

#include "shared/os/folders.hpp"
#include "shared/os/output_file.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <cstdio>
#include <optional>
#include <system_error>
#include <utility>

namespace stockade {
namespace {

constexpr int maxNames = 1000;

/// An empty file, as mktemp leaves, or a device or a pipe has nothing to lose.
bool holdsSomething(const std::filesystem::path& file) {
    std::error_code missing;
    return is_directory(file, missing) || (is_regular_file(file, missing) && file_size(file, missing) > 0);
}

/// "match.replay", and failing that "match-2.replay" and so on. Throws std::system_error if none can be opened.
OutputFile openUnused(const std::filesystem::path& file, bool mayExist) {
    for (int number = 1;; ++number) {
        std::filesystem::path name = file;
        if (number > 1) name.replace_filename(file.stem()) += "-" + std::to_string(number) + pathText(file.extension());
        const bool reuse = mayExist && number == 1 && !holdsSomething(name);
        try {
            return {name, reuse ? OutputFile::IfExists::Append : OutputFile::IfExists::Fail};
        } catch (const std::system_error& failure) {
            if (failure.code() != std::errc::file_exists || number == maxNames) throw;
        }
    }
}

} // namespace

Spool::Spool(std::filesystem::path file) : file_(std::move(file)) {
    const auto refusal = [&](const std::string& cause) {
        return BadInput(pathText(file_) + ": cannot record there: " + cause);
    };
    if (holdsSomething(file_)) throw refusal("it exists already; choose another name, or remove it");
    const std::filesystem::path folder = absolute(file_).parent_path();
    try {
        makePrivateFolder(folder);
    } catch (const std::system_error& failure) {
        throw refusal(failure.what());
    }
    std::error_code error;
    const bool existed = exists(file_, error);
    error = accessError(existed ? file_ : folder, Permission::Write);
    if (error) throw refusal(error.message());
    writer_ = std::thread([this, existed] { run(existed); });
}

Spool::~Spool() {
    {
        const std::lock_guard lock(mutex_);
        closing_ = true;
    }
    wake_.notify_one();
    writer_.join();
    if (!failure_.empty() && !told_)
        std::fprintf(stderr, "%s is cut short: %s\n", pathText(file_).c_str(), failure_.c_str());
}

std::string Spool::append(ByteView bytes) {
    const std::lock_guard lock(mutex_);
    if (failure_.empty() && backlog_.size() + bytes.size() > maxBacklog) failure_ = "the disk cannot keep up";
    told_ = !failure_.empty();
    if (!told_) backlog_.insert(backlog_.end(), bytes.begin(), bytes.end());
    wake_.notify_one();
    return failure_;
}

void Spool::run(bool existed) {
    std::optional<OutputFile> output;
    std::unique_lock lock(mutex_);
    try {
        while (wake_.wait(lock, [this] { return closing_ || !backlog_.empty(); }), !backlog_.empty()) {
            const Bytes bytes = std::exchange(backlog_, {});
            lock.unlock();
            if (!output) output = openUnused(file_, existed);
            output->write({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
            lock.lock();
        }
        if (output) output->close();
    } catch (const std::system_error& failure) {
        if (!lock.owns_lock()) lock.lock();
        if (failure_.empty()) failure_ = failure.code().message();
    }
}

} // namespace stockade
