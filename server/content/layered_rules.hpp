// Rules files, mods and mutators, laid over the defaults in the order given.
#pragma once

#include "server/content/rule_layer.hpp"
#include "server/content/rules_file.hpp"
#include "server/sim/rules/mod.hpp"

namespace stockade {

inline constexpr std::size_t maxRuleLayers = 64;

/// Throws BadInput, naming the file and the line.
[[nodiscard]] std::shared_ptr<const Rulebook> loadLayers(std::span<const RuleLayer> layers);

/// The first half of that, for a caller with more to lay on before parseRules.
[[nodiscard]] std::vector<RulesText> readLayers(std::span<const RuleLayer> layers);
/// Throws BadInput if the mod is there already, lacks one that it needs, or takes the mods past a limit.
void addMod(std::vector<RulesText>& layers, std::shared_ptr<const Mod> mod);

/// The file of a mod's map, if that is what is named; or else the name as it is. A shipped map comes first.
[[nodiscard]] std::string mapAmong(const ModList& mods, const std::string& nameOrPath);

struct FreshMods {
    ModList mods;                     ///< As in force, but with the scripts, sprites and sounds now in their folders.
    std::vector<std::string> missing; ///< The mods that no layer leads to, which are left as they are.
};

/// For a running match, whose rules cannot change. So a sprite or a sound that has gone is kept. A mod that has not
/// changed keeps its pointer. Throws BadInput.
[[nodiscard]] FreshMods rereadMods(const ModList& inForce, std::span<const RuleLayer> layers);
/// It changes when there is something to read again. Throws BadInput.
[[nodiscard]] std::string stampOfMods(std::span<const RuleLayer> layers);

} // namespace stockade
