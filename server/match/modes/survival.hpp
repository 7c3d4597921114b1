#pragma once

#include "server/match/modes/announcements.hpp"
#include "server/match/modes/game_mode.hpp"
#include "server/match/night/director.hpp"

namespace stockade {

/// Days to build and nights to fight, until the town centre falls or the last night is over.
class Survival final : public GameMode {
public:
    explicit Survival(World& world);

    /// Begins the day before that night, with the supplies that go with it. The map needs a town centre and a lair.
    void begin(World& world, int startNight) override;
    void resume(World& world, const SavedMatch& saved) override;
    void save(const World& world, SavedMatch& saved) const override;
    void step(World& world, const WalkMaps& walkMaps) override;
    [[nodiscard]] std::span<const NightRecord> nights() const override {
        return std::span(records_).first(nightsFallen_);
    }

    /// One for each dawn.
    [[nodiscard]] int picksEarned(const World& world) const override { return world.standing.night - 1; }
    void equipNewcomer(World& world, Player& player) const override;
    /// By day, ready means start the night. After a win, it means play on.
    [[nodiscard]] OrderRefusal setReady(const World& world, Player& player, bool ready) const override;

private:
    /// Works out the coming night's wave, and forecasts it.
    void prepareNight(World& world);
    void stepDay(World& world, const WalkMaps& walkMaps);
    void dusk(World& world);
    void stepNight(World& world);
    /// Counts the monsters that are left, and works out when dawn is due.
    void updateDawn(World& world);
    void dawn(World& world);

    std::optional<NightWave> wave_; ///< From begin() or resume() on.
    Director director_;
    bool errandOffered_ = false;
    std::vector<NightRecord> records_; ///< The last is tonight's.
    std::size_t nightsFallen_ = 0;
    LossAlerts lossAlerts_;
    std::optional<Tick> earlyDawn_; ///< Set once so few monsters are left that dawn need not wait for them.
};

} // namespace stockade
