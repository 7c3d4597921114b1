#pragma once

#include "server/host/settings.hpp"
#include "server/store/save.hpp"

#include <span>

namespace stockade {

/// A match that is ready to be made, with its files read.
struct MatchPlan {
    std::string map; ///< As mapSource gives it.
    MatchSetup setup;
    std::vector<std::string> warnings; ///< As check-map gives them.
    SettingOrigins origins;
};

/// One spelling for each map: a shipped map's name, `generated` with any land, or a file's full path. With a mod among
/// the layers, a bare name may be that of the mod's map, and stays a name.
[[nodiscard]] std::string mapSource(const std::string& nameOrPath, std::span<const RuleLayer> layers = {});

/// With no seed chosen, it draws one. Throws BadInput.
[[nodiscard]] MatchPlan planMatch(const MatchChoice& asked);
/// From the save's own map and rules. No file is read, and only the threads are taken from the choice.
[[nodiscard]] MatchPlan planResumed(const MatchChoice& choice, const Save& save);

/// A new match. Throws BadInput, naming the map.
[[nodiscard]] Match makeMatch(const MatchPlan& plan);

} // namespace stockade
