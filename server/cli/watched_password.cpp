#include "server/cli/watched_password.hpp"

#include "shared/os/process/signals.hpp"

#include <atomic>
#include <mutex>
#include <thread>
#include <utility>

namespace stockade {

struct WatchedPassword::Shared {
    std::atomic<bool> wanted = true;
    std::mutex mutex;
    Password password;
};

WatchedPassword::WatchedPassword(Password first, std::function<Password()> read, std::chrono::milliseconds interval)
    : shared_(std::make_shared<Shared>()) {
    shared_->password = std::move(first);
    std::thread([shared = shared_, read = std::move(read), interval] {
        blockSignalsOnThisThread();
        for (std::this_thread::sleep_for(interval); shared->wanted; std::this_thread::sleep_for(interval)) {
            try {
                Password password = read();
                const std::scoped_lock lock(shared->mutex);
                shared->password = std::move(password);
            } catch (const std::exception&) { // NOLINT(bugprone-empty-catch): the last one that could be read holds.
            }
        }
    }).detach();
}

WatchedPassword::~WatchedPassword() { shared_->wanted = false; }

Password WatchedPassword::latest() const {
    const std::scoped_lock lock(shared_->mutex);
    return shared_->password;
}

} // namespace stockade
