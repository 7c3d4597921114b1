#include "client/ui/hud/match_view.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {

const RosterEntry* MatchView::self() const {
    if (scene->own == nullptr) return nullptr;
    const auto entry = std::ranges::find(scene->roster, scene->own->id, &RosterEntry::id);
    return entry == scene->roster.end() ? nullptr : &*entry;
}

bool MatchView::showsOnMap(const RosterEntry& player) const {
    const bool rival = scene->standing.features.rivals && live && scene->own != nullptr && player.id != scene->own->id;
    return !player.away && !rival;
}

const StructureSighting* MatchView::townCentre() const {
    const std::optional<KindId> kind = scene->rules.townCentre;
    if (!kind) return nullptr;
    const auto centre = std::ranges::find(scene->structures, *kind, &StructureSighting::kind);
    return centre == scene->structures.end() ? nullptr : &*centre;
}

bool MatchView::isPinned(PlayerId player) const {
    return std::ranges::any_of(scene->units, [player](const UnitSighting& unit) {
        return unit.state == State::Pinned && unit.player == player;
    });
}

std::string_view MatchView::keyFor(Action action) const { return profile.preferences.bindings.label(action, gamepad); }

std::string MatchView::prompt(Action action, std::string_view text) const {
    return fmt::format("{{{}}} {}", keyFor(action), text);
}

std::string MatchView::steeringKeys() const {
    if (gamepad) return "{Left stick}";
    std::string keys;
    for (const Action way : {Action::Up, Action::Left, Action::Down, Action::Right}) {
        keys += fmt::format("{{{}}}", keyFor(way));
    }
    return keys;
}

bool MatchView::pressed(const Gui& gui, Action action) const {
    return gui.pressed(gui.event.key) && profile.preferences.bindings.actionOf(gui.event.key) == action;
}

} // namespace stockade::ui
