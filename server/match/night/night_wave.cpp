#include "server/match/night/night_wave.hpp"

#include "server/match/modes/announcements.hpp"
#include "server/sim/spawning.hpp"
#include "server/sim/village/village.hpp"

#include <numeric>

namespace stockade {
namespace {

constexpr float lairRadius = 4 * tileSize; ///< A horde needs the breadth to get away as fast as it comes.
constexpr double maxGrowth = 1000;

constexpr float maxDelaySeconds = 12;

/// On a themed night the quick wait for the slow, so that the swarm is there when a brute breaks in.
std::vector<int> delaysOf(const World& world, const NightPlan& plan) {
    std::vector<int> delays(plan.bands.size());
    const Structure* centre = townCentreOf(world);
    if (plan.theme == nullptr || centre == nullptr || plan.bands.empty()) return delays;
    const float way = distance(plan.lairs.front(), centre->footprint.centre());
    const auto journey = [&](Band band) { return way / world.rules[band.kind].speed; };
    const float longest = journey(std::ranges::max(plan.bands, {}, journey));
    for (std::size_t band = 0; band < delays.size(); ++band)
        delays[band] = ticksIn(std::min(longest - journey(plan.bands[band]), maxDelaySeconds));
    return delays;
}

/// Those who are playing now, after the first.
double extraPlayers(const World& world) {
    const auto playing = std::ranges::count(world.players, false, &Player::away);
    return static_cast<double>(std::max<std::ptrdiff_t>(playing - 1, 0));
}

/// The share by which they enlarge a wave.
double addedByPlayers(const World& world) { return world.book.survival.waves.perPlayer * extraPlayers(world); }

void makeBoss(World& world, Unit& unit) {
    unit.setFlag(UnitFlag::Boss, true);
    world.boss = unit.handle;
}

} // namespace

NightWave::NightWave(const World& world) : plan_(planNight(world)), delays_(delaysOf(world, plan_)) {
    const SurvivalRules& rules = world.book.survival;
    if (plan_.beyondLast % rules.waves.endlessBossEvery == 0) boss_ = plan_.rules->boss;
    if (!delays_.empty()) longestDelay_ = std::ranges::max(delays_);
    surgeTicks_ = ticksIn(rules.waves.surgeSeconds);
    period_ = surgeTicks_ + ticksIn(rules.waves.lullSeconds);

    double growth = 1;
    for (int n = 0; n < plan_.beyondLast && growth < maxGrowth; ++n) growth *= rules.waves.endlessGrowth;
    const DifficultyRules& difficulty = rules.difficulties[rowOf(world.standing.difficulty)];
    size_ = growth * difficulty.monsters;
    strength_ = static_cast<float>(std::sqrt(growth)) * difficulty.damage;
}

void NightWave::shutLair(float share) {
    assert(plan_.canLoseLair());
    unburnt_ = 1 - share;
    plan_.lairs.erase(plan_.lairs.begin());
    if (plan_.lairs.size() < plan_.fewestLairs()) plan_.lairs.push_back(plan_.spareLairs.front());
}

Forecast NightWave::forecast(const World& world) const {
    Forecast forecast{.lairs = plan_.lairs, .theme = plan_.theme != nullptr ? plan_.theme->title : ""};
    const auto add = [&](KindId kind, int count) {
        forecast.kinds.push_back(kind);
        forecast.counts.push_back(count);
    };
    if (boss_) add(*boss_, 1);
    const double factor = scale(world);
    for (const Band band : plan_.bands) add(band.kind, comeBy(duration(), band.count * factor));
    return forecast;
}

std::vector<Vec2> NightWave::lairsIn(LairSet set) const {
    std::vector<Vec2> lairs;
    for (std::size_t lair = 0; lair < plan_.lairs.size(); ++lair) {
        if ((set >> lair & 1U) != 0) lairs.push_back(plan_.lairs[lair]);
    }
    return lairs.empty() ? plan_.lairs : lairs;
}

void NightWave::send(World& world, int age, std::span<const LairSet> sources, std::span<int> spawned) const {
    if (age > duration()) return;
    if (boss_ && age == bossAge()) sendBoss(world, spawned);

    const double factor = scale(world);
    for (std::size_t row = 0; row < plan_.bands.size(); ++row) {
        const Band band = plan_.bands[row];
        const int own = age - delays_[row];
        const int first = comeBy(own - 1, band.count * factor);
        const int end = comeBy(own, band.count * factor);
        if (first == end) continue;
        const std::vector<Vec2> lairs = lairsIn(sources[surgesBy(own) - 1]);
        Spawn monster{.kind = band.kind, .health = healthOf(world, band.kind), .inWave = true};
        for (int n = first; n < end; ++n) {
            monster.position = lairs[n % lairs.size()];
            if (spawnAbout(world, monster, lairRadius, strength_ * plan_.rules->toughness) == nullptr) continue;
            ++spawned[rowOf(band.kind)];
            ++world.memory.waveSize;
        }
    }
}

int NightWave::toCome(const World& world, int age) const {
    const double factor = scale(world);
    int count = boss_ && age < bossAge() ? 1 : 0;
    for (std::size_t row = 0; row < plan_.bands.size(); ++row) {
        const double total = plan_.bands[row].count * factor;
        count += comeBy(duration(), total) - comeBy(age - delays_[row], total);
    }
    return count;
}

double NightWave::scale(const World& world) const {
    const WaveRules& rules = world.book.survival.waves;
    const double wanted = size_ * unburnt_ * (1 + addedByPlayers(world));
    const double monsters = std::accumulate(plan_.bands.begin(), plan_.bands.end(), 0.0,
                                            [](double sum, Band band) { return sum + band.count; });
    return std::min(wanted, rules.maxMonsters / std::max(monsters, 1.0));
}

int NightWave::comeBy(int age, double total) const {
    if (age <= 0) return 0;
    // The last surge is as large as two.
    const int surges = plan_.rules->surges;
    const int surge = std::min(age / period_, surges - 1);
    const int poured = std::min(age - surge * period_, surgeTicks_) * (surge == surges - 1 ? 2 : 1);
    const double share = static_cast<double>(surge * surgeTicks_ + poured) / ((surges + 1) * surgeTicks_);
    return static_cast<int>(std::ceil(std::max(std::round(total), 1.0) * share));
}

float NightWave::teamToughness(const World& world) const {
    if (plan_.theme == nullptr) return 1;
    return static_cast<float>(std::sqrt(1 + world.book.survival.waves.healthPerPlayer * extraPlayers(world)));
}

float NightWave::healthOf(const World& world, KindId bandKind) const {
    // The boss's own kind is left as it is, so that findBoss() can tell them apart whoever is playing.
    const float team = bandKind != boss_ ? teamToughness(world) : 1;
    return std::min(world.rules[bandKind].health * plan_.rules->toughness * team, healthLimit);
}

void NightWave::findBoss(World& world) const {
    if (!boss_) return;
    // Others of its kind may march with it. They have the health of their band and set out from all round the lair,
    // whereas the boss has health of its own and sets out from the middle.
    const bool alone = std::ranges::count(plan_.bands, *boss_, &Band::kind) == 0;
    const float usual = healthOf(world, *boss_);
    const std::optional<Vec2> start = nearestFit(world.grid, plan_.lairs.front(), bodyOf(world.rules[*boss_]));
    for (Unit& unit : world.units) {
        const UnitDetails& own = world.detailsOf(unit);
        if (unit.kind != *boss_ || !unit.inWave || own.summoned) continue;
        if (alone || own.maxHealth != usual || own.home == start) return makeBoss(world, unit);
    }
}

void NightWave::sendBoss(World& world, std::span<int> spawned) const {
    // Towers do much of the work against a wave, however many are playing, and little against a boss.
    const auto factor = static_cast<float>(size_ * (1 + 2 * addedByPlayers(world)));
    const float health = std::min(world.rules[*boss_].health * plan_.rules->bossHealth * factor, healthLimit);
    const Spawn boss{.kind = *boss_, .position = plan_.lairs.front(), .health = health, .inWave = true};
    if (Unit* unit = spawnAbout(world, boss, 0, strength_)) {
        world.setMaxHealth(*unit, health);
        makeBoss(world, *unit);
        announceBoss(world, *unit);
        ++spawned[rowOf(*boss_)];
    }
}

} // namespace stockade
