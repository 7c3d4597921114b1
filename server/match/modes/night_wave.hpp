#pragma once

#include "server/sim/state/world.hpp"

namespace stockade {

/// What comes on one night. It follows from the seed, the night and how many are playing, and it keeps no count of
/// its own: so it grows and shrinks as players come and go, and a save need not hold it.
class NightWave {
public:
    /// The wave of Standing::night.
    NightWave(const World& world, std::uint64_t seed);

    /// Sends what is due on this tick of the night, the first being 1, and announces it.
    void send(World& world, int age) const;
    /// Marks the boss again among the monsters that a save has put back.
    void findBoss(World& world) const;

    [[nodiscard]] const Forecast& forecast() const { return forecast_; }
    [[nodiscard]] const std::string& title() const { return night_->title; }
    [[nodiscard]] std::optional<KindId> boss() const { return boss_; }
    /// Monsters that come after that tick of the night.
    [[nodiscard]] int toCome(const World& world, int age) const;
    /// The tick of the night on which the last has come.
    [[nodiscard]] int duration() const { return (night_->surges - 1) * period_ + surgeTicks_; }

private:
    /// The factor on the night's counts, for those who are playing now.
    [[nodiscard]] double scale(const World& world) const;
    [[nodiscard]] int comeBy(int age, double total) const;
    /// The boss is slow, so it leaves with the middle surge and arrives with the last.
    [[nodiscard]] int bossAge() const { return (night_->surges - 1) / 2 * period_ + 1; }
    [[nodiscard]] float healthOf(const World& world, KindId bandKind) const;
    void sendBoss(World& world) const;

    const NightRules* night_;
    std::optional<KindId> boss_;
    Forecast forecast_;
    int surgeTicks_;
    int period_;
    double size_ = 1; ///< A factor on its counts, for the difficulty and for endless play.
    float strength_ = 1;
};

} // namespace stockade
