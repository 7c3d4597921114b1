#include "server/script/api/script_context.hpp"

#include <utility>

namespace stockade {

bool SecondlyAllowance::take(Tick now) {
    const std::uint32_t second = countOf(now) / ticksPerSecond;
    if (std::exchange(second_, second) != second) taken_ = 0;
    if (taken_ == maxPerSecond) return false;
    ++taken_;
    return true;
}

ScriptContext::ScriptContext(ScriptStage& shared, std::shared_ptr<const Mod> owner)
    : stage(shared), world(shared.world), mod(std::move(owner)) {
    StateHash seed;
    seed.add(world.seed, world.now, mod->name);
    random = Random(seed.value());
}

void ScriptContext::note(ScriptNote::Level level, std::string place, std::string text) const {
    // Printing must leave room for the faults.
    const std::size_t room = level == ScriptNote::Level::Print ? ScriptStage::maxNotes / 2 : ScriptStage::maxNotes;
    if (stage.notes.size() < room) stage.notes.push_back({level, mod->folder, std::move(place), std::move(text)});
}

void ScriptContext::noteOnce(const std::string& topic, ScriptNote::Level level, std::string place, std::string text) {
    if (topics.size() < maxTopics && topics.insert(topic).second) note(level, std::move(place), std::move(text));
}

} // namespace stockade
