#include "server/match/night/director.hpp"

#include "server/match/modes/announcements.hpp"
#include "server/sim/village/village.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace stockade {
namespace {

using Approach = ThemeRules::Approach;

constexpr float wallShare = 0.25F; ///< Of the stress of losing a building.

float teamHealthOf(const World& world) {
    float sum = 0;
    int playing = 0;
    for (const Player& player : world.players) {
        if (player.away) continue;
        sum += world.units.find(player.unit)->health / player.abilities.maxHealth;
        ++playing;
    }
    return playing > 0 ? sum / static_cast<float>(playing) : 1;
}

/// How far a share has fallen since it was last noted.
float dropOf(std::optional<float>& last, float now) {
    return std::max(std::exchange(last, now).value_or(now) - now, 0.0F);
}

/// The danger that the horde believes to lie on the straight way from a lair to the town centre.
float believedDangerFrom(const World& world, Vec2 lair) {
    const Vec2 centre = townCentreOf(world)->footprint.centre();
    const int steps = static_cast<int>(distance(lair, centre) / tileSize) + 1;
    float sum = 0;
    for (int step = 0; step < steps; ++step) {
        sum += static_cast<float>(world.memory.belief.danger.at(
            tileAt(lerp(lair, centre, static_cast<float>(step) / static_cast<float>(steps)))));
    }
    return sum;
}

float distanceToPlayers(const World& world, Vec2 lair) {
    float nearest = SpatialGrid::refused;
    for (const Player& player : world.players) {
        if (!player.away) nearest = std::min(nearest, distance(player.motion.position, lair));
    }
    return nearest;
}

LairSet chooseLairs(const World& world, const NightPlan& plan, std::size_t surge) {
    const std::vector<Vec2>& lairs = plan.lairs;
    const LairSet all = (1U << lairs.size()) - 1;
    const auto best = [&](auto cost) { return 1U << (std::ranges::min_element(lairs, {}, cost) - lairs.begin()); };
    const bool feint = plan.theme != nullptr && plan.theme->approach == Approach::Feint && plan.rules->surges > 1;
    if (feint) return surge == 0 ? 1 : all & ~1U;
    if (std::cmp_equal(surge + 1, plan.rules->surges)) return all;
    if (plan.theme == nullptr) return 1U << surge % lairs.size();
    if (plan.theme->approach == Approach::Weakest)
        return best([&](Vec2 lair) { return believedDangerFrom(world, lair); });
    if (plan.theme->approach == Approach::Unguarded)
        return best([&](Vec2 lair) { return -distanceToPlayers(world, lair); });
    return all;
}

} // namespace

void Director::step(World& world, const NightWave& wave, std::span<int> spawned) {
    const std::optional<DirectorRules>& rules = world.book.survival.director;
    if (rules) {
        measureStress(world, *rules);
        changePace(world, *rules);
        world.standing.pace = state_.pace;
        world.standing.stress = static_cast<int>(std::lround(state_.stress * 10));
    }
    const bool underWay = age(world) > 1 && age(world) <= wave.duration();
    if (rules && underWay && state_.pace != Pace::BuildUp && state_.held < ticksIn(rules->maxHeldSeconds)) {
        ++state_.held;
        ++state_.lag;
        return;
    }
    beginSurges(world, wave);
    wave.send(world, age(world), state_.sources, spawned);
    if (rules && underWay && world.waveMonsters == 0) {
        --state_.lag;
        beginSurges(world, wave);
        wave.send(world, age(world), state_.sources, spawned);
    }
}

void Director::measureStress(const World& world, const DirectorRules& rules) {
    const Structure& centre = *townCentreOf(world);
    float added = rules.woundStress * dropOf(teamHealth_, teamHealthOf(world)) +
                  rules.centreStress * dropOf(centreHealth_, centre.health / centre.maxHealth) +
                  rules.lossStress * static_cast<float>(world.events.villagersTaken);
    for (const Death& death : world.events.deaths) {
        const Role role = world.units.find(death.unit)->role;
        added += role == Role::Player ? rules.downStress : role == Role::Villager ? rules.lossStress : 0;
    }
    for (const Ruin& ruin : world.events.ruins) {
        const Obstacle obstacle = world.rules[ruin.kind].obstacle;
        if (obstacle == Obstacle::Building) added += rules.lossStress;
        if (obstacle == Obstacle::Wall || obstacle == Obstacle::Gate) added += rules.lossStress * wallShare;
    }
    state_.stress = std::clamp(state_.stress + added - rules.easing * tickSeconds, 0.0F, 1.0F);
}

void Director::changePace(const World& world, const DirectorRules& rules) {
    const auto enter = [&](Pace pace) {
        state_.pace = pace;
        state_.paceBegan = world.now;
    };
    const float lasted = secondsIn(world.now - state_.paceBegan);
    // A build-up has time to send something, however hard pressed the team still is.
    if (state_.pace == Pace::BuildUp && state_.stress >= rules.peak && lasted >= rules.peakSeconds) {
        enter(Pace::Peak);
    } else if (state_.pace == Pace::Peak && lasted >= rules.peakSeconds) {
        enter(Pace::Relief);
    } else if (state_.pace == Pace::Relief && (state_.stress <= rules.calm || lasted >= rules.reliefSeconds)) {
        enter(Pace::BuildUp);
    }
}

void Director::beginSurges(World& world, const NightWave& wave) {
    std::vector<LairSet>& sources = state_.sources;
    const int begun = wave.surgesBy(age(world));
    while (std::ssize(sources) < begun) {
        sources.push_back(chooseLairs(world, wave.plan(), sources.size()));
        const bool justNow = wave.surgesBy(age(world) - 1) < std::ssize(sources);
        if (sources.size() > 1 && justNow)
            announceSurge(world, wave.lairsIn(sources.back()), begun == wave.plan().rules->surges);
    }
}

} // namespace stockade
