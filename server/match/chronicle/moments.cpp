#include "server/match/chronicle/moments.hpp"

#include "server/sim/village/directions.hpp"
#include "server/sim/village/village.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

namespace stockade {
namespace {

using Topic = ChronicleMoment::Topic;

/// Drops one moment of the least memorable topic: the one that follows another most closely, so that no stretch of the
/// match is left untold.
void makeRoom(std::vector<ChronicleMoment>& moments) {
    const auto worth = [&](std::size_t row) {
        return std::pair(moments[row].topic, moments[row].tick - moments[row - 1].tick);
    };
    std::size_t least = 1;
    for (std::size_t row = 2; row < moments.size(); ++row) {
        if (worth(row) < worth(least)) least = row;
    }
    moments.erase(moments.begin() + static_cast<std::ptrdiff_t>(least));
}

void tell(Chronicle& chronicle, const World& world, Topic topic, std::string text) {
    std::vector<ChronicleMoment>& moments = chronicle.moments;
    const int night = world.standing.night;
    if (world.standing.features.nights) {
        for (auto told = moments.rbegin(); told != moments.rend() && told->night == night; ++told) {
            if (told->topic == topic) return addToCount(told->repeats, 1);
        }
    }
    if (moments.size() >= Chronicle::maxMoments) makeRoom(moments);
    // A client cleans what it is sent, and so drops a character that is cut in two here.
    text.resize(std::min(text.size(), Chronicle::maxTextBytes));
    moments.push_back({world.now, topic, night, std::move(text)});
}

std::string nounOf(const Kind& kind) {
    std::string noun = kind.title;
    if (!noun.empty()) noun[0] = static_cast<char>(std::tolower(static_cast<unsigned char>(noun[0])));
    return noun;
}

std::optional<Topic> topicOf(Announcement::Topic announced) {
    switch (announced) {
    case Announcement::Topic::Dusk: return Topic::Dusk;
    case Announcement::Topic::Boss: return Topic::Boss;
    case Announcement::Topic::Alarm: return Topic::Alarm;
    case Announcement::Topic::Learned: return Topic::Learned;
    case Announcement::Topic::ErrandWon: return Topic::ErrandWon;
    case Announcement::Topic::ErrandLost: return Topic::ErrandLost;
    case Announcement::Topic::Outwitted: return Topic::Outwitted;
    case Announcement::Topic::End: return Topic::End;
    default: return std::nullopt;
    }
}

/// Whether the player's latest point has put them ahead of all others, whom they had only equalled.
bool tookTheLead(const World& world, const Player& player) {
    int best = 0;
    for (const Player& other : world.players) best = std::max(best, other.id == player.id ? 0 : other.tally.score);
    return player.tally.score == best + 1;
}

void noteDown(Chronicle& chronicle, const World& world, const Player& fallen, const Player* victor) {
    if (victor == nullptr || !world.standing.features.rivals) {
        tell(chronicle, world, Topic::Down, fallen.name + " goes down");
    } else if (tookTheLead(world, *victor)) {
        tell(chronicle, world, Topic::Lead, fmt::format("{} downs {}, and takes the lead", victor->name, fallen.name));
    } else {
        tell(chronicle, world, Topic::Down, fmt::format("{} downs {}", victor->name, fallen.name));
    }
}

void noteDeath(Chronicle& chronicle, const World& world, const Death& death) {
    const Unit& unit = *world.units.find(death.unit);
    const Player* killer = world.player(death.killer.player);
    if (const Player* fallen = world.player(unit.player)) {
        noteDown(chronicle, world, *fallen, killer);
    } else if (unit.role == Role::Villager) {
        addToCount(chronicle.villagersLost, 1);
        tell(chronicle, world, Topic::Villager,
             fmt::format("{} the {} is slain", nameOf(world, unit), nounOf(world.rules[unit.kind])));
    } else if (unit.isBoss()) {
        const std::string boss = nounOf(world.rules[unit.kind]);
        tell(chronicle, world, Topic::BossSlain,
             killer != nullptr ? fmt::format("{} fells the {}", killer->name, boss)
                               : fmt::format("The {} falls", boss));
    }
}

void noteRuin(Chronicle& chronicle, const World& world, const Ruin& ruin) {
    const Kind& kind = world.rules[ruin.kind];
    if (kind.obstacle == Obstacle::Wall || kind.obstacle == Obstacle::Gate) {
        addToCount(chronicle.wallsLost, 1);
        tell(chronicle, world, Topic::Breach,
             "The wall is breached in " + directionsOf(world, std::array{ruin.footprint.centre()}));
    } else if (kind.obstacle == Obstacle::Building && ruin.kind != world.rules.townCentre) {
        addToCount(chronicle.buildingsLost, 1);
        tell(chronicle, world, Topic::Building, fmt::format("A {} is destroyed", nounOf(kind)));
    }
}

} // namespace

void noteMoments(Chronicle& chronicle, const World& world) {
    const TickEvents& events = world.events;
    for (const Death& death : events.deaths) noteDeath(chronicle, world, death);
    for (const Ruin& ruin : events.ruins) noteRuin(chronicle, world, ruin);
    for (int taken = 0; taken < events.villagersTaken; ++taken) {
        addToCount(chronicle.villagersLost, 1);
        tell(chronicle, world, Topic::Villager, "A villager is carried off into the dark");
    }
    for (const Announcement& announcement : events.announcements) {
        const std::optional<Topic> topic = topicOf(announcement.topic);
        if (topic && announcement.only == PlayerId::None) tell(chronicle, world, *topic, announcement.text);
    }
}

} // namespace stockade
