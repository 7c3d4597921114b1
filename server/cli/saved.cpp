#include "server/cli/subcommands.hpp"
#include "server/store/store.hpp"

namespace stockade {

int showSaved(const Settings& settings, bool json) {
    // Opening a store would make one.
    const bool stored = std::filesystem::exists(settings.dataFolder / Store::fileName);
    const std::optional<Save> save = stored ? Store(settings.dataFolder).runningMatch() : std::nullopt;
    printResult(save ? Fields{{"saved", true},
                              {"map", save->level->name},
                              {"mode", nameOf(save->mode)},
                              {"difficulty", nameOf(save->difficulty)},
                              {"night", save->match.night},
                              {"tick", countOf(save->match.tick)}}
                     : Fields{{"saved", false}},
                json);
    return 0;
}

} // namespace stockade
