#include "server/host/sessions/kick_ballot.hpp"

#include <algorithm>

namespace stockade {

int KickBallot::cast(const std::string& voter, const std::string& accused, Instant now,
                     const std::function<bool(const std::string&)>& present) {
    votes_[voter] = {accused, now + voteLasts};
    std::erase_if(votes_, [&](const auto& entry) { return entry.second.lapses <= now || !present(entry.first); });
    return static_cast<int>(
        std::ranges::count_if(votes_, [&](const auto& entry) { return entry.second.accused == accused; }));
}

} // namespace stockade
