#include "server/ai/agent/proximity.hpp"
#include "server/sim/spawning.hpp"
#include "shared/nav/map/clearance.hpp"
#include "shared/nav/map/compass.hpp"
#include "tests/server/ai/theatre.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

// Random maps with every kind on them, while walls rise and fall. What can be reached is judged here by a plain flood,
// and not by the navigation that is on trial. For other maps, run with --gtest_shuffle --gtest_repeat=N.
namespace stockade {
namespace {

using enum State;

constexpr int maps = 10;
constexpr std::array monsters{"stalker", "spitter", "wisp", "scout", "ranger", "brute", "swarmling"};
constexpr int patience = 5 * ticksPerSecond;
constexpr float progress = 24; ///< Pixels from where it was, so that dithering on the spot does not count.

Drawing randomGround(Random& random) {
    const int width = 30 + random.below(30);
    const int height = 24 + random.below(20);
    Drawing rows = openGround(width, height);
    const auto blots = [&](char letter, int count, int longest) {
        for (int blot = 0; blot < count; ++blot) {
            const Tile corner{random.below(width), random.below(height)};
            const Tile size{1 + random.below(longest), 1 + random.below(longest)};
            for (int y = corner.y; y < std::min(corner.y + size.y, height); ++y) {
                for (int x = corner.x; x < std::min(corner.x + size.x, width); ++x) rows[y][x] = letter;
            }
        }
    };
    blots('#', random.below(25), 5);
    blots('#', random.below(width * height / 8), 1);
    blots('~', random.below(6), 6);
    blots('T', 15, 2);
    blots('M', 4, 1);
    blots('H', 4, 1);
    blots('C', random.below(4), 1);
    return rows;
}

Tile anyTile(const Grid& grid, Random& random) { return {random.below(grid.width()), random.below(grid.height())}; }

Vec2 freeSpot(const Grid& grid, Random& random) {
    return nearestFit(grid, centreOf(anyTile(grid, random)), {15, Mover::Monster}).value();
}

int firstSeed() { return GTEST_FLAG_GET(shuffle) ? maps * testing::UnitTest::GetInstance()->random_seed() : 0; }

/// The tiles that a body can walk to, four-connected.
class Reach {
public:
    Reach(const Grid& grid, Vec2 from, Body body)
        : grid_(grid), margin_(marginOf(body)), reached_(grid.area()), tiles_{tileAt(from)} {
        for (std::size_t next = 0; next < tiles_.size(); ++next) {
            for (const Tile step : straightSteps) {
                const Tile tile = tiles_[next] + step;
                bool room = !has(tile);
                squareRound(tile, margin_).forEachTile([&](Tile at) { room = room && !grid.blocks(at, body.mover); });
                if (!room) continue;
                reached_[grid.indexOf(tile)] = true;
                tiles_.push_back(tile);
            }
        }
    }

    [[nodiscard]] bool has(Tile tile) const { return grid_.contains(tile) && reached_[grid_.indexOf(tile)]; }
    [[nodiscard]] bool meets(Footprint footprint) const {
        bool met = false;
        Footprint{footprint.corner - Tile{margin_, margin_}, footprint.side + 2 * margin_}.forEachTile([&](Tile tile) {
            for (const Tile step : straightSteps) met = met || has(tile + step);
        });
        return met;
    }
    [[nodiscard]] std::ptrdiff_t tilesWithin(Vec2 point, float range) const {
        return std::count_if(tiles_.begin(), tiles_.end(), [&](Tile at) { return within(centreOf(at), point, range); });
    }

private:
    const Grid& grid_;
    int margin_;
    std::vector<bool> reached_;
    std::vector<Tile> tiles_;
};

/// Finds a spot where the body has room to walk. In a pocket that it fills, it would block the way as a rock does.
void addWarlord(Theatre& scene, Random& random) {
    const Grid& grid = scene.world().grid;
    for (int tries = 0; tries < 20; ++tries) {
        const auto spot = nearestFit(grid, centreOf(anyTile(grid, random)), {48, Mover::Monster});
        if (!spot || Reach(grid, *spot, {48, Mover::Monster}).tilesWithin(*spot, 200) < 12) continue;
        scene.addToWave("warlord", *spot);
        return;
    }
}

template <class Test>
bool anyPlayer(const World& world, Test test) {
    return std::any_of(world.units.begin(), world.units.end(),
                       [&](const Unit& unit) { return unit.present && unit.isPlayer() && test(unit); });
}

template <class Test>
bool anyStructure(const World& world, Test test) {
    return std::any_of(world.structures.begin(), world.structures.end(), test);
}

bool hasWork(const World& world, const Unit& lumberjack, const Reach& reach) {
    const auto isStore = [&](const Structure& it) {
        return (it.kind == world.book.village.sawmill || it.kind == world.book.village.townCentre) &&
               reach.meets(it.footprint);
    };
    const auto isTree = [&](const Structure& it) { return it.obstacle == Obstacle::Tree && reach.meets(it.footprint); };
    // Each other lumberjack can have claimed one of those trees.
    const auto isRival = [&](const Unit& it) {
        return it.role == Role::Villager && it.handle != lumberjack.handle && it.state != Idle;
    };
    return anyStructure(world, isStore) && std::count_if(world.structures.begin(), world.structures.end(), isTree) >
                                               std::count_if(world.units.begin(), world.units.end(), isRival);
}

bool hasSomewhereToMarch(const World& world, const Unit& unit) {
    const Reach reach(world.grid, unit.position, {unit.radius, Mover::Breacher});
    const auto isCentre = [&](const Structure& it) { return it.kind == world.book.village.townCentre; };
    if (!anyStructure(world, isCentre))
        return anyPlayer(world, [&](const Unit& player) { return reach.has(tileAt(player.position)); });
    return anyStructure(world, [&](const Structure& it) { return isCentre(it) && reach.meets(it.footprint); });
}

/// Whether it has somewhere to go, and could get there.
bool hasGoal(const World& world, const Unit& unit) {
    const Reach reach(world.grid, unit.position, unit.body());
    const auto reached = [&](const Unit& player) { return unit.flies || reach.has(tileAt(player.position)); };
    const auto nearButCutOff = [&](const Unit& player) {
        return within(player.position, unit.position, 300) && !reached(player);
    };
    const auto watches = [&](const Unit& player) {
        return within(player.position, unit.position, 400) &&
               hasLineOfSight(world.grid, player.position, unit.position);
    };
    switch (unit.state) {
    case Idle:
        if (unit.role == Role::Villager) return hasWork(world, unit, reach);
        return world.rules[unit.kind].name != "spitter" && anyPlayer(world, reached);
    case Escort: // It waits for its brute, and for as long as that is at work.
        return std::ranges::none_of(world.waveBrutes, [&](UnitHandle brute) {
            return world.present(brute) != nullptr && within(world.present(brute)->position, unit.position, 400);
        });
    case Roam: return reach.tilesWithin(world.detailsOf(unit).home, 500) > 20;
    case Panic: return nearestMonsterTo(world, unit, 45) != nullptr && reach.tilesWithin(unit.position, 200) > 20;
    case Wander: return reach.tilesWithin(unit.position, 200) > 20;
    case Chase: return !anyPlayer(world, nearButCutOff);
    case Recover: return false;
    case Flee: return anyPlayer(world, watches);
    case March: return unit.flies || hasSomewhereToMarch(world, unit);
    default: return true;
    }
}

bool isAtWork(const Unit& unit) {
    return unit.isPlayer() || unit.state == Attack || unit.state == Shoot || unit.state == Chop ||
           unit.state == Recover || unit.state == Search || unit.state == WindUp;
}

/// It is in a knot of bodies of which one stands for a good reason, or is getting on. Walkers that only hold each other
/// up are not excused.
template <class Test>
bool isQueueing(const World& world, const Unit& unit, Test isGettingOn) {
    std::vector<const Unit*> queue{&unit};
    for (std::size_t next = 0; next < queue.size(); ++next) {
        const Unit& link = *queue[next];
        if (next > 0 && (isAtWork(link) || isGettingOn(link))) return true;
        forEachUnitIn(world, Box::around(link.position, 3 * tileSize), [&](const Unit& other) {
            const bool touching = within(other.position, link.position, other.radius + link.radius + 6);
            if (touching && std::find(queue.begin(), queue.end(), &other) == queue.end()) queue.push_back(&other);
        });
    }
    return false;
}

std::string describe(const World& world, const Unit& unit) {
    return fmt::format("{} {} in {} at ({:.1f}, {:.1f}), heading ({:.2f}, {:.2f})", unit.inWave ? "a wave's" : "a",
                       world.rules[unit.kind].name, nameOf(unit.state), unit.position.x, unit.position.y,
                       unit.heading.x, unit.heading.y);
}

/// Describes a unit for a failure, with a drawing of the ground about it and a list of its neighbours.
std::string describe(const World& world, const Unit& unit, const char* fault) {
    std::ostringstream out;
    out << "at tick " << countOf(world.now) << ' ' << describe(world, unit) << ", " << fault;
    for (int y = -4; y <= 4 && world.grid.bounds().contains(unit.position); ++y) {
        out << '\n';
        for (int x = -8; x <= 8; ++x) {
            const Tile tile = tileAt(unit.position) + Tile{x, y};
            char letter = std::string_view("...~#")[static_cast<std::size_t>(world.grid.terrain(tile))];
            if (letter == '.') letter = std::string_view(".THWG")[static_cast<std::size_t>(world.grid.obstacle(tile))];
            forEachUnitIn(world, boxOf(tile), [&](const Unit& other) { letter = other.isPlayer() ? 'd' : 'o'; });
            out << (x == 0 && y == 0 ? '*' : letter);
        }
    }
    for (const Unit& other : world.units) {
        if (&other != &unit && gapBetween(unit, other) < tileSize) out << "\nbeside " << describe(world, other);
    }
    return out.str();
}

class Soak {
public:
    explicit Soak(std::uint64_t seed)
        : random_(seed), scene_(randomGround(random_), {.rules = "kinds.town_centre.health = 20000\n"
                                                                 "kinds.dummy.health = 1000\nkinds.wall.health = 30",
                                                        .seed = seed,
                                                        .spawns = {{"dummy", 2}, {"lumberjack", 8}, {"swarmling", 20}},
                                                        .computerPlayers = static_cast<int>(seed % 3)}) {
        for (const char* kind : monsters) {
            for (int count = 0; count < 3; ++count) scene_.add(kind, freeSpot(scene_.world().grid, random_));
            for (int count = 0; count < 2; ++count) scene_.addToWave(kind, freeSpot(scene_.world().grid, random_));
        }
        addWarlord(scene_, random_);
    }

    /// What is wrong after another tick, if anything.
    std::optional<std::string> step() {
        const World& world = scene_.world();
        if (countOf(world.now) % 40 == 0) meddle();
        scene_.step();
        for (const Unit& unit : world.units) {
            if (!std::isfinite(unit.position.x + unit.position.y + unit.facing))
                return describe(world, unit, "is nowhere");
            if (unit.present && !unit.flies && !fits(world.grid, unit.position, unit.body()))
                return describe(world, unit, "is inside a wall");
            if (isStalled(unit)) return describe(world, unit, "has made no progress for 5 s");
        }
        return std::nullopt;
    }

private:
    struct Anchor {
        Vec2 position;
        Tick since{};
        Tick moved{};
        std::uint8_t attacks = 0;
    };

    /// Raises a stretch of wall, or clears a stretch of walls and trees; and hits a monster from nowhere.
    void meddle() {
        World& world = scene_.world();
        const bool raising = random_.chance(0.5F);
        const Tile step = compass[random_.below(8)];
        Tile tile = anyTile(world.grid, random_);
        for (int left = raising ? 1 + random_.below(8) : 20; left > 0; --left, tile = tile + step) {
            const Structure* structure = world.structures.at(tile);
            if (raising && isClear(world.grid, {tile})) scene_.build(random_.chance(0.1F) ? "gate" : "wall", tile);
            if (!raising && structure != nullptr && structure->footprint.side == 1) scene_.demolish(tile);
        }
        const Unit& victim = world.units[random_.below(static_cast<int>(world.units.size()))];
        if (victim.role == Role::Monster && victim.health > 6)
            scene_.hit(victim.handle, 6, freeSpot(scene_.world().grid, random_));
    }

    bool isLookingAbout(const Unit& unit) { return unit.state == Search && !scene_.goalOf(unit.handle); }

    bool isStalled(const Unit& unit) {
        const World& world = scene_.world();
        anchors_.resize(world.serialsGiven + 1);
        Anchor& anchor = anchors_[static_cast<std::size_t>(unit.serial)];
        const int waited = world.now - anchor.since;
        const auto isGettingOn = [&](const Unit& other) {
            return !other.flies && world.now - anchors_[static_cast<std::size_t>(other.serial)].moved < ticksPerSecond;
        };
        const bool moved = anchor.since == Tick{} || !within(unit.position, anchor.position, progress);
        const bool excused = moved || unit.isPlayer() || unit.attacks != anchor.attacks ||
                             (waited % 30 == 29 &&
                              (isQueueing(world, unit, isGettingOn) || !hasGoal(world, unit) || isLookingAbout(unit)));
        if (excused) anchor = {unit.position, world.now, moved ? world.now : anchor.moved, unit.attacks};
        return !excused && waited >= patience;
    }

    Random random_;
    Theatre scene_;
    std::vector<Anchor> anchors_; ///< By serial.
};

TEST(Soak, NobodyIsEverInsideAWallOrNowhereOrStuckWithAFreeWay) {
    for (int seed = firstSeed(); seed < firstSeed() + maps; ++seed) {
        Soak soak(seed);
        std::optional<std::string> fault;
        for (int tick = 0; tick < ticksIn(60) && !fault; ++tick) fault = soak.step();
        EXPECT_FALSE(fault) << "with seed " << seed << ", " << *fault;
    }
}

TEST(Soak, EveryMonsterOfAWaveThatCanReachTheTownCentreDoes) {
    for (int seed = firstSeed(); seed < firstSeed() + maps; ++seed) {
        Random random(seed);
        Drawing rows = randomGround(random);
        for (std::string& row : rows) {
            for (char& letter : row) letter = letter == 'C' || (letter == '.' && random.chance(0.25F)) ? 'W' : letter;
        }
        for (const int row : {9, 10, 11}) rows[row].replace(9, 3, row == 10 ? ".C." : "...");
        Theatre scene(rows, {.rules = "[kinds]\ntown_centre.health = 1e6\nwall.health = 0.2\nhouse.health = 3\n"
                                      "sawmill.health = 3"});
        const World& world = scene.world();
        for (const char* kind : monsters) {
            for (int count = 0; count < 2; ++count) scene.addToWave(kind, freeSpot(world.grid, random));
        }
        addWarlord(scene, random);
        const auto lags = [&](const Unit& unit) {
            // Near enough to be shooting at it, or waiting behind the warlord for a turn.
            return !within(unit.position, scene.at('C'), 12 * tileSize) && hasSomewhereToMarch(world, unit);
        };
        const auto laggard = [&] { return std::find_if(world.units.begin(), world.units.end(), lags); };
        for (int wait = 0; wait < 30 && laggard() != world.units.end(); ++wait) scene.run(5);
        EXPECT_TRUE(laggard() == world.units.end())
            << "with seed " << seed << ", " << describe(world, *laggard(), "has not arrived");
    }
}

} // namespace
} // namespace stockade
