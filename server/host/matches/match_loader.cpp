#include "server/host/matches/match_loader.hpp"

#include <cassert>
#include <utility>

namespace stockade {

void MatchLoader::start(const HostedMatch& current, std::function<ReadyMatch()> make,
                        std::function<void(Result)> then) {
    assert(!busy());
    const auto epoch = static_cast<Epoch>(rowOf(current.epoch) + 1);
    then_ = std::move(then);
    result_ = std::async(std::launch::async, [&env = env_, epoch, make = std::move(make)] {
        return std::make_unique<HostedMatch>(make(), epoch, env);
    });
}

void MatchLoader::collect() {
    if (!busy() || result_.wait_for(Duration::zero()) != std::future_status::ready) return;
    std::exchange(then_, {})(std::move(result_));
}

} // namespace stockade
