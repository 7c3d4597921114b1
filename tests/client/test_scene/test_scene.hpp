#pragma once

#include "client/cues/cue_watcher.hpp"

namespace stockade {

/// A scene under the default rules, which a test arranges and changes by hand between frames.
struct TestScene {
    static constexpr Vec2 middle{640, 360};

    /// Empty grass, a little larger than the view.
    TestScene();

    /// The references are valid until the next of these calls.
    UnitSighting& add(std::string_view name, Vec2 position = middle);
    StructureSighting& build(std::string_view name, Tile corner);
    /// The first to join is the viewer.
    UnitSighting& join(const std::string& name, Vec2 position = middle);

    /// Takes a unit out of the scene, as killed or as gone quietly.
    void remove(std::size_t row, bool violent);
    /// Moves on by some ticks, and gives the cues of all that has been changed since the last call.
    std::vector<Cue> advance(int ticks = 1);

    [[nodiscard]] Scene scene() const;
    /// These throw if there is none of that name.
    [[nodiscard]] KindId kind(std::string_view name) const { return rules.kindNamed(name).value(); }
    [[nodiscard]] WeaponId weapon(std::string_view name) const { return rules.weaponNamed(name).value(); }

    Rules rules;
    Grid grid{44, 26};
    Standing standing{.mode = Mode::Survival};
    std::vector<UnitSighting> units;
    std::vector<StructureSighting> structures;
    std::vector<RosterEntry> roster;
    HordeBelief belief;

private:
    Tick now_{};
    Density density_;
    OwnCharacter own_;
    std::uint32_t serials_ = 0;
    std::vector<DepartedUnit> departed_;
    CueWatcher watcher_;
};

} // namespace stockade
