#pragma once

#include "server/host/output/log.hpp"
#include "server/store/storage_thread.hpp"

namespace stockade {

/// The storage thread as the host uses it: what cannot be written is logged, and play goes on.
class Storage : public StorageThread {
public:
    Storage(Store store, const Log& log) : StorageThread(std::move(store)), log_(log) {}

    /// Runs a job after all those so far. `what` is a literal that names it in the log.
    void post(std::string_view what, Job job, Then then = {}) {
        ++posted_;
        StorageThread::post(std::move(job), [this, what, then = std::move(then)](const Failure& failure) {
            if (failure) log_.error("storage failed", {{"what", what}, {"cause", *failure}});
            if (then) then(failure);
        });
    }

    /// How many jobs post() has been given.
    [[nodiscard]] std::uint64_t posted() const { return posted_; }

private:
    const Log& log_;
    std::uint64_t posted_ = 0;
};

} // namespace stockade
