#include "client/app/menu/diorama.hpp"

#include "shared/math/angle.hpp"

#include <algorithm>
#include <array>

namespace stockade {
namespace {

// Ground: ~ water, # rock, : dirt, _ paving. Standing: T tree, W wall, G gate, O tower; and by their north-west
// corners C the town centre, H a house and S the sawmill.
constexpr std::array<std::string_view, 20> dioramaRows{"TTTT.TT..T.TTT.TT..TTT.TTT.TT#####", //
                                                       "TT.TT..T....T.T...T..T..T.TT..####", //
                                                       "T.T..T.........T.........T...T.###", //
                                                       ".T......T.......................##", //
                                                       "T...T........OWWWWWWWWWWWWO.......", //
                                                       "..T..........W............W.......", //
                                                       "T............W.H...C....H.W....T..", //
                                                       "...T.........W............W.......", //
                                                       ".............W.:..._____:.W.......", //
                                                       ":::..........W.:::______:.W....:::", //
                                                       "..:::::::::::G::::______::G:::::..", //
                                                       "T............W..:..____...W.......", //
                                                       "..T..........W.S....:..H..W.......", //
                                                       "~~...........W......:.....W.......", //
                                                       "~~~~..T......W......:.....W.....T.", //
                                                       "~~~~~~.......OWWWWWWGWWWWWO.......", //
                                                       ".~~~~~~~............:..........T..", //
                                                       "T..~~~~~~~~..T......::....T......T", //
                                                       "TT...~~~~~~~~...T....:..T...T.TT.T", //
                                                       "TTT.T..~~~~~~~~.TT.T.:.TTT.TTT.TTT"};

struct Actor {
    std::string_view sprite;
    Role role;
    float radius;
    Tile from;
    Tile to;
};

constexpr std::array<Actor, 17> dioramaActors{{{"player", Role::Player, 12, {24, 10}, {25, 9}},
                                               {"player", Role::Player, 12, {22, 9}, {25, 11}},
                                               {"lumberjack", Role::Villager, 12, {17, 10}, {8, 10}},
                                               {"lumberjack", Role::Villager, 12, {20, 12}, {20, 17}},
                                               {"lumberjack", Role::Villager, 12, {17, 13}, {18, 9}},
                                               {"brute", Role::Monster, 20, {31, 10}, {29, 10}},
                                               {"stalker", Role::Monster, 12, {30, 7}, {28, 8}},
                                               {"stalker", Role::Monster, 12, {31, 13}, {28, 12}},
                                               {"spitter", Role::Monster, 12, {29, 15}, {28, 14}},
                                               {"ranger", Role::Monster, 12, {29, 4}, {28, 6}},
                                               {"wisp", Role::Monster, 12, {30, 3}, {24, 3}},
                                               {"wisp", Role::Monster, 12, {23, 17}, {29, 16}},
                                               {"swarmling", Role::Monster, 8, {32, 8}, {30, 9}},
                                               {"swarmling", Role::Monster, 8, {33, 9}, {31, 8}},
                                               {"swarmling", Role::Monster, 8, {32, 11}, {30, 12}},
                                               {"swarmling", Role::Monster, 8, {33, 12}, {31, 11}},
                                               {"swarmling", Role::Monster, 8, {31, 12}, {29, 13}}}};

constexpr float strollSpeed = 42;
constexpr float restSeconds = 2.5F;

} // namespace

KindId Diorama::kindOf(const Kind& kind) {
    if (!rules_.kindNamed(kind.name)) rules_.kinds.emplace_back(kind).look.sprite = kind.name;
    return *rules_.kindNamed(kind.name);
}

void Diorama::place(char letter, Tile tile) {
    const auto build = [&](const char* name, int side, Obstacle obstacle) {
        const Role role = obstacle == Obstacle::Tree ? Role::Tree : Role::Building;
        const KindId kind = kindOf({.name = name, .role = role, .side = side, .obstacle = obstacle});
        structures_.push_back({static_cast<Serial>(structures_.size() + 1), kind, tile});
        grid_.setObstacle(Footprint{tile, side}, obstacle);
    };
    switch (letter) {
    case '~': return grid_.setTerrain(tile, Terrain::Water);
    case '#': return grid_.setTerrain(tile, Terrain::Rock);
    case ':': return grid_.setTerrain(tile, Terrain::Dirt);
    case '_': return grid_.setTerrain(tile, Terrain::Floor);
    case 'T': return build("tree", 1, Obstacle::Tree);
    case 'W': return build("wall", 1, Obstacle::Wall);
    case 'O': return build("tower", 1, Obstacle::Building);
    case 'H': return build("house", 2, Obstacle::Building);
    case 'S': return build("sawmill", 2, Obstacle::Building);
    case 'C': return build("town_centre", 3, Obstacle::Building);
    case 'G': build("gate", 1, Obstacle::Gate); return grid_.setTerrain(tile, Terrain::Dirt);
    default: return;
    }
}

Diorama::Diorama()
    : grid_(static_cast<int>(dioramaRows[0].size()), static_cast<int>(dioramaRows.size())),
      standing_{.features = {.nights = true}, .night = 1} {
    for (int y = 0; y < grid_.height(); ++y) {
        for (int x = 0; x < grid_.width(); ++x) place(dioramaRows[y].at(x), {x, y});
    }
    for (const Actor& actor : dioramaActors) {
        const std::string name(actor.sprite);
        const KindId kind = kindOf({.name = name, .role = actor.role, .radius = actor.radius, .flies = name == "wisp"});
        units_.push_back({.serial = static_cast<Serial>(structures_.size() + units_.size() + 1),
                          .player = actor.role == Role::Player ? static_cast<PlayerId>(units_.size()) : PlayerId::None,
                          .kind = kind});
        rounds_.push_back({centreOf(actor.from), centreOf(actor.to)});
    }
}

void Diorama::advance(float seconds) {
    clock_ += seconds;
    standing_.phaseEnds = scene().now + 1; // Dusk is always one tick away.
    for (std::size_t actor = 0; actor < units_.size(); ++actor) {
        UnitSighting& unit = units_[actor];
        const Round& round = rounds_[actor];
        const float walk = distance(round.from, round.to) / strollSpeed;
        const double legs = (clock_ + 1.7 * static_cast<double>(actor)) / (walk + restSeconds);
        const bool homeward = static_cast<std::int64_t>(legs) % 2 == 1;
        const float share = std::min(static_cast<float>(std::fmod(legs, 1)) * (walk + restSeconds) / walk, 1.0F);
        unit.position = lerp(round.from, round.to, homeward ? 1 - share : share);
        unit.facing = angleOf(homeward ? round.from - round.to : round.to - round.from);
        const bool laden = homeward && rules_[unit.kind].role == Role::Villager;
        unit.flags = laden ? static_cast<std::uint8_t>(UnitFlag::Carrying) : 0;
    }
}

Scene Diorama::scene() const {
    return {static_cast<Tick>(clock_ * ticksPerSecond), rules_, grid_, standing_, density_, structures_, units_};
}

} // namespace stockade
