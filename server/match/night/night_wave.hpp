#pragma once

#include "server/match/night/night_plan.hpp"

namespace stockade {

/// Some of a wave's lairs, as a bit for each.
using LairSet = std::uint32_t;

/// The timetable of one night's plan, by the ticks of the wave's own clock, which the director runs. It keeps no count
/// of its own: so it grows and shrinks as players come and go, and a save need not hold it.
class NightWave {
public:
    /// The wave of Standing::night.
    explicit NightWave(const World& world);

    /// Takes away the first lair, and a share of the wave with it. The plan must be able to lose one.
    void shutLair(float share);

    /// Sends what is due on this tick of its clock, the first being 1, and adds it to `spawned`, which is by KindId.
    /// `sources` has the lairs of each surge that has begun.
    void send(World& world, int age, std::span<const LairSet> sources, std::span<int> spawned) const;

    /// Marks the boss again among the monsters that a save has put back.
    void findBoss(World& world) const;

    [[nodiscard]] const NightPlan& plan() const { return plan_; }
    /// For those who are playing now.
    [[nodiscard]] Forecast forecast(const World& world) const;
    /// The factor on the monsters' health, for those who are playing now. Numbers alone do not keep up with a team,
    /// whose sweeping blows hit more in a thicker crowd. A night that comes as listed has none.
    [[nodiscard]] float teamToughness(const World& world) const;
    [[nodiscard]] std::optional<KindId> boss() const { return boss_; }
    [[nodiscard]] std::vector<Vec2> lairsIn(LairSet set) const;

    /// Monsters that come after that tick.
    [[nodiscard]] int toCome(const World& world, int age) const;
    /// How many surges have begun by that tick.
    [[nodiscard]] int surgesBy(int age) const { return std::min((age + period_ - 1) / period_, plan_.rules->surges); }
    /// The tick on which the last monster has come.
    [[nodiscard]] int duration() const { return (plan_.rules->surges - 1) * period_ + surgeTicks_ + longestDelay_; }

private:
    /// The factor on the night's counts, for those who are playing now.
    [[nodiscard]] double scale(const World& world) const;
    [[nodiscard]] int comeBy(int age, double total) const;
    /// The boss is slow, so it leaves with the middle surge and arrives with the last.
    [[nodiscard]] int bossAge() const { return (plan_.rules->surges - 1) / 2 * period_ + 1; }
    [[nodiscard]] float healthOf(const World& world, KindId bandKind) const;
    void sendBoss(World& world, std::span<int> spawned) const;

    NightPlan plan_;
    std::optional<KindId> boss_;
    std::vector<int> delays_; ///< By band: the ticks that it waits in the lair, so as not to outrun the slowest.
    int longestDelay_ = 0;
    int surgeTicks_;
    int period_;
    double size_ = 1;    ///< A factor on its counts and the boss's health, for the difficulty and for endless play.
    double unburnt_ = 1; ///< The share of its counts that a burnt lair has left.
    float strength_ = 1;
};

} // namespace stockade
