#pragma once

#include "shared/math/random.hpp"
#include "shared/world/rules.hpp"
#include "shared/world/view/sightings.hpp"

namespace stockade {

/// The offer that adds most to a character, judged from the numbers in the rules so that new upgrades need no code,
/// with some randomness so that pilots differ. There must be an offer.
[[nodiscard]] UpgradeId chooseUpgrade(const Rules& rules, const OwnCharacter& own, Random& random);

} // namespace stockade
