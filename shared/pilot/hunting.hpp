#pragma once

#include "shared/pilot/chore.hpp"

#include <functional>

namespace stockade {

[[nodiscard]] Chore fightWith(const Foe& foe);

/// Goes for the foe, in view or known only from the minimap, whose position costs least. `costOf` gives nothing for
/// those that are to be left alone.
[[nodiscard]] std::optional<Chore> seekFoe(const Situation& situation,
                                           const std::function<std::optional<float>(Vec2)>& costOf);

/// In hunt and versus: the nearest monster, or a rival who is not much farther.
[[nodiscard]] std::optional<Chore> huntingChore(const Situation& situation);

} // namespace stockade
