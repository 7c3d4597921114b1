#pragma once

#include "client/cues/cue.hpp"
#include "shared/world/view/scene.hpp"

#include <unordered_map>

namespace stockade {

/// Turns the differences between successive scenes into cues, for the picture and the sound to share.
class CueWatcher {
public:
    /// Call it once a frame. The cues are valid until the next call. The first scene gives none, and neither does one
    /// after a jump in time, such as a new match or a seek in a replay.
    std::span<const Cue> watch(const Scene& scene, std::span<const DepartedUnit> departed);

private:
    struct Seen {
        UnitSighting unit;
        std::uint32_t frame = 0;
        std::optional<StructureSighting> tower; ///< That shot it.
    };

    void watchUnits(const Scene& scene);
    void compare(const Scene& scene, const UnitSighting& before, const UnitSighting& now);
    void watchDepartures(const Scene& scene, std::span<const DepartedUnit> departed);
    void watchStructures(const Scene& scene);
    void watchStanding(const Standing& standing);
    void add(Cue::Type type, const Scene& scene, const UnitSighting& unit);
    void add(Cue::Type type, const Scene& scene, const StructureSighting& structure);

    std::vector<Cue> cues_;
    std::unordered_map<Serial, Seen> units_;
    std::vector<StructureSighting> structures_;
    std::optional<Tick> lastTick_;
    Phase phase_ = Phase::Day;
    std::optional<Errand> errand_;
    std::uint32_t frame_ = 0;
};

} // namespace stockade
