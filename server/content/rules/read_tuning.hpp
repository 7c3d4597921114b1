#pragma once

#include "server/content/rules/rule_table.hpp"
#include "server/sim/rules/rulebook.hpp"

namespace stockade {

/// "fire_pot" is "Fire pot".
[[nodiscard]] std::string titleFrom(std::string name);

/// The kind that a key names, which must have that role.
[[nodiscard]] KindId readKindName(RuleTable& table, std::string_view key, const Rules& rules, Role role);
[[nodiscard]] WeaponId readWeaponName(RuleTable& table, std::string_view key, const Rules& rules,
                                      std::optional<Hand> hand = {});

/// The keys that weapons, towers and traps share.
[[nodiscard]] Harm readHarm(RuleTable& table);

/// The behaviours that are written in C++.
[[nodiscard]] std::vector<std::string> behaviourNames();

/// The role that goes with a kind's `behaviour`.
[[nodiscard]] Role readRole(RuleTable& kind);

/// The keys that its `behaviour` adds to a kind. `rules` has the kinds and the weapons already.
[[nodiscard]] Tuning readTuning(RuleTable& kind, const Rules& rules);

} // namespace stockade
