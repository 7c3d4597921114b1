#include "tests/server/script/scripted_scene.hpp"

namespace stockade {

std::shared_ptr<Mod> modOf(const ScriptTexts& scripts) {
    auto mod = std::make_shared<Mod>(Mod{.name = "test", .folder = "test"});
    for (const auto& [name, text] : scripts) mod->files.push_back({scriptPath(name), text});
    return mod;
}

ArenaOptions withScripts(const ScriptTexts& scripts, ArenaOptions options) {
    options.layers.push_back(
        {scripts.contains("moth") ? "kinds.moth.behaviour = 'moth'" : "", "test/rules.toml", modOf(scripts)});
    return options;
}

std::string thinking(const std::string& body) { return "return { think = function(self)\n" + body + "\nend }"; }

const std::vector<std::string>& ScriptedScene::notes() {
    for (const ScriptNote& note : match.takeScriptNotes()) {
        notes_.push_back(note.level == ScriptNote::Level::Print ? note.text : note.line());
    }
    return notes_;
}

TracedUnit ScriptedScene::traced(UnitHandle unit) {
    const std::vector<TracedUnit> units = match.trace();
    return *std::ranges::find(units, (*this)[unit].serial, &TracedUnit::serial);
}

UnitOverlay ScriptedScene::study(UnitHandle unit) {
    const Vec2 place = (*this)[unit].position;
    return match.aiOverlay({.minds = true, .view = Box::around(place, 8), .pointer = place}).units.at(0);
}

} // namespace stockade
