#include "tests/client/test_scene/test_scene.hpp"

#include "server/content/rules_file.hpp"

namespace stockade {

TestScene::TestScene() : rules(loadRules()->rules) {}

UnitSighting& TestScene::add(std::string_view name, Vec2 position) {
    return units.emplace_back(UnitSighting{.serial = Serial{++serials_}, .position = position, .kind = kind(name)});
}

StructureSighting& TestScene::build(std::string_view name, Tile corner) {
    grid.setObstacle(Footprint{corner, rules[kind(name)].side}, rules[kind(name)].obstacle);
    return structures.emplace_back(StructureSighting{Serial{++serials_}, kind(name), corner});
}

UnitSighting& TestScene::join(const std::string& name, Vec2 position) {
    UnitSighting& unit = add("player", position);
    unit.player = static_cast<PlayerId>(roster.size());
    if (roster.empty()) own_ = {.id = unit.player, .serial = unit.serial};
    roster.push_back({.id = unit.player, .name = name, .strike = rules.player.strike, .shoot = rules.player.shoot});
    return unit;
}

void TestScene::remove(std::size_t row, bool violent) {
    departed_.push_back({units.at(row), violent});
    units.erase(units.begin() + static_cast<std::ptrdiff_t>(row));
}

std::vector<Cue> TestScene::advance(int ticks) {
    now_ = now_ + ticks;
    const std::span<const Cue> cues = watcher_.watch(scene(), departed_);
    departed_.clear();
    return {cues.begin(), cues.end()};
}

Scene TestScene::scene() const {
    return {now_,   rules, grid, standing, density_, structures, units, roster, {}, roster.empty() ? nullptr : &own_,
            &belief};
}

} // namespace stockade
