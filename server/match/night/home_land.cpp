#include "server/match/night/home_land.hpp"

#include <algorithm>

namespace stockade {

std::shared_ptr<const Rulebook> rulesInLand(std::shared_ptr<const Rulebook> book, std::string_view land) {
    const auto home = std::ranges::find(book->survival.lands, land, &LandRules::name);
    if (home == book->survival.lands.end()) return book;
    auto local = std::make_shared<Rulebook>(*book);
    std::vector<NightRules>& nights = local->survival.nights;
    for (NightRules& night : nights) {
        if (night.byLand) night.boss = home->boss;
    }
    for (const LandRules::Night& told : home->nights) {
        const auto row = static_cast<std::size_t>(told.number - 1);
        if (row >= nights.size() || !nights[row].byLand) continue;
        if (!told.title.empty()) nights[row].title = told.title;
        if (!told.story.empty()) local->rules.story[row] = told.story;
    }
    return local;
}

} // namespace stockade
