#include "server/content/mutators.hpp"

#include "server/content/rules/read_cards.hpp"
#include "server/content/spelling.hpp"
#include "shared/os/files.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace stockade {
namespace {

std::filesystem::path mutatorFolder() { return assetFolder() / "rules" / "mutators"; }

} // namespace

std::vector<Mutator> listMutators() {
    std::vector<Mutator> mutators;
    for (const auto& file : std::filesystem::directory_iterator(mutatorFolder())) {
        if (file.path().extension() != ".toml") continue;
        const RuleNode tree = parseRuleTree(readTextFile(file.path(), maxRulesBytes), pathText(file.path()));
        for (RuleTable& table : RuleTable(tree, "").tables("mutators")) mutators.push_back(readMutator(table));
    }
    std::ranges::sort(mutators, {}, &Mutator::name);
    return mutators;
}

std::filesystem::path mutatorFile(std::string_view name) {
    std::vector<std::string> names;
    for (const Mutator& mutator : listMutators()) {
        if (mutator.name == canonicalName(name)) return mutatorFolder() / (mutator.name + ".toml");
        names.push_back(mutator.name);
    }
    throw BadInput(fmt::format("{} is not a mutator; the mutators are: {}", excerpt(name), fmt::join(names, ", ")));
}

} // namespace stockade
