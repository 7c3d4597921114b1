#pragma once

#include "shared/pilot/errand.hpp"

#include <functional>

namespace stockade {

[[nodiscard]] Errand fightWith(const Foe& foe);

/// Goes for the foe, in view or known only from the minimap, whose position costs least. `costOf` gives nothing for
/// those that are to be left alone.
[[nodiscard]] std::optional<Errand> seekFoe(const Outlook& outlook,
                                            const std::function<std::optional<float>(Vec2)>& costOf);

/// In hunt and versus: the nearest monster, or a rival who is not much farther.
[[nodiscard]] std::optional<Errand> huntingErrand(const Outlook& outlook);

} // namespace stockade
