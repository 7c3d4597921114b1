#include "server/match/modes/announcements.hpp"

#include "server/sim/village/directions.hpp"
#include "server/sim/village/village.hpp"
#include "shared/math/angle.hpp"

#include <fmt/format.h>

namespace stockade {
namespace {

using Topic = Announcement::Topic;

constexpr int ticksBetweenAlarms = ticksIn(15);

void say(World& world, Topic topic, std::string text, std::optional<Vec2> place = {}) {
    world.events.announcements.push_back({topic, std::move(text), place});
}

void announceDeath(World& world, const Unit& unit) {
    if (const Player* player = world.player(unit.player)) {
        say(world, Topic::Downed, player->name + " is down", unit.position);
    } else if (unit.role == Role::Villager) {
        say(world, Topic::Loss,
            fmt::format("{} the {} was slain", nameOf(world, unit), nounFor(world.rules[unit.kind])), unit.position);
    } else if (unit.inWave && unit.isBoss()) {
        say(world, Topic::Notice, fmt::format("The {} has fallen", nounFor(world.rules[unit.kind])), unit.position);
    }
}

} // namespace

void announceDusk(World& world, std::string_view title, bool withBoss) {
    const Standing& standing = world.standing;
    const bool titled = !title.empty() && standing.night <= standing.lastNight;
    say(world, Topic::Dusk, fmt::format("Night {}{}{}", standing.night, titled ? ": " : "", titled ? title : ""));
    std::vector<std::string> kinds;
    for (const KindId id : standing.forecast.kinds) {
        const Kind& kind = world.rules[id];
        kinds.push_back(withBoss && kinds.empty() ? "the " + nounFor(kind) : nounFor(kind) + "s");
    }
    say(world, Topic::Surge,
        fmt::format("{} {}: {}", standing.forecast.theme.empty() ? "From" : standing.forecast.theme + " from",
                    directionsOf(world, standing.forecast.lairs), listOf(kinds)),
        standing.forecast.lairs.front());
}

void announceSurge(World& world, std::span<const Vec2> lairs, bool last) {
    say(world, Topic::Surge,
        fmt::format("{} surge, from {}", last ? "The last" : "Another", directionsOf(world, lairs)), lairs.front());
}

void announceBoss(World& world, const Unit& boss) {
    const std::string direction = directionsOf(world, std::array{boss.position});
    say(world, Topic::Boss, fmt::format("The {} comes from {}", nounFor(world.rules[boss.kind]), direction),
        boss.position);
}

void announceDawn(World& world, int wood) {
    say(world, Topic::Dawn, fmt::format("Dawn of day {}", world.standing.night));
    if (wood > 0) say(world, Topic::Notice, fmt::format("The villagers have gathered {} wood", wood));
}

void LossAlerts::watch(World& world, const Structure& centre) {
    if (centre.health < centreHealth_ && world.now >= nextAlarm_) {
        nextAlarm_ = world.now + ticksBetweenAlarms;
        say(world, Topic::Alarm, "The town centre is under attack", centre.footprint.centre());
    }
    centreHealth_ = centre.health;

    for (const Death& death : world.events.deaths) announceDeath(world, *world.units.find(death.unit));
    for (const Ruin& ruin : world.events.ruins) {
        const Kind& kind = world.rules[ruin.kind];
        const Vec2 place = ruin.footprint.centre();
        if (kind.obstacle == Obstacle::Building) {
            say(world, Topic::Loss, fmt::format("A {} has fallen", nounFor(kind)), place);
        } else if ((kind.obstacle == Obstacle::Wall || kind.obstacle == Obstacle::Gate) && world.now >= nextBreach_) {
            nextBreach_ = world.now + ticksBetweenAlarms;
            say(world, Topic::Loss, "The wall is breached in " + directionsOf(world, std::array{place}), place);
        }
    }
}

} // namespace stockade
