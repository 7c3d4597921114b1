#include "server/match/modes/night_wave.hpp"

#include "server/match/modes/announcements.hpp"
#include "server/sim/spawning.hpp"

#include <numeric>

namespace stockade {
namespace {

constexpr float lairRadius = 4 * tileSize; ///< A horde needs the breadth to get away as fast as it comes.
constexpr double maxGrowth = 1000;

std::vector<Vec2> chooseLairs(std::vector<Vec2> lairs, int count, Random random) {
    for (int left = static_cast<int>(lairs.size()); left > 1; --left) {
        std::swap(lairs[left - 1], lairs[random.below(left)]);
    }
    lairs.resize(std::min(lairs.size(), static_cast<std::size_t>(count)));
    return lairs;
}

/// The share by which those who are playing now, after the first, enlarge a wave.
double addedByPlayers(const World& world) {
    const auto playing = std::ranges::count(world.players, false, &Player::away);
    return world.book.survival.waves.perPlayer * static_cast<double>(std::max<std::ptrdiff_t>(playing - 1, 0));
}

void makeBoss(World& world, Unit& unit) {
    unit.setFlag(UnitFlag::Boss, true);
    world.boss = unit.handle;
}

} // namespace

NightWave::NightWave(const World& world, std::uint64_t seed) {
    const SurvivalRules& rules = world.book.survival;
    const int night = world.standing.night;
    const int beyond = std::max(night - static_cast<int>(rules.nights.size()), 0);
    night_ = &rules.nights[night - beyond - 1];
    if (beyond % rules.waves.endlessBossEvery == 0) boss_ = night_->boss;
    surgeTicks_ = ticksIn(rules.waves.surgeSeconds);
    period_ = surgeTicks_ + ticksIn(rules.waves.lullSeconds);

    double growth = 1;
    for (int n = 0; n < beyond && growth < maxGrowth; ++n) growth *= rules.waves.endlessGrowth;
    const DifficultyRules& difficulty = rules.difficulties[rowOf(world.standing.difficulty)];
    size_ = growth * difficulty.monsters;
    strength_ = static_cast<float>(std::sqrt(growth)) * difficulty.damage;

    forecast_.lairs = chooseLairs(world.lairs, night_->lairs, Random(scramble(seed) + static_cast<unsigned>(night)));
    if (boss_) forecast_.kinds.push_back(*boss_);
    for (const Band band : night_->bands) forecast_.kinds.push_back(band.kind);
}

void NightWave::send(World& world, int age) const {
    if (age > duration()) return;
    // Each surge comes from one lair, and the last from all.
    const int surge = (age - 1) / period_;
    const bool last = surge == night_->surges - 1;
    const std::span<const Vec2> all = forecast_.lairs;
    const std::span<const Vec2> lairs = last ? all : all.subspan(surge % all.size(), 1);
    if (surge > 0 && (age - 1) % period_ == 0) announceSurge(world, lairs, last);
    if (boss_ && age == bossAge()) sendBoss(world);

    const double factor = scale(world);
    for (const Band band : night_->bands) {
        Spawn monster{.kind = band.kind, .health = healthOf(world, band.kind), .inWave = true};
        for (int n = comeBy(age - 1, band.count * factor), end = comeBy(age, band.count * factor); n < end; ++n) {
            monster.position = lairs[n % lairs.size()];
            spawnAbout(world, monster, lairRadius, strength_ * night_->toughness);
        }
    }
}

int NightWave::toCome(const World& world, int age) const {
    const double factor = scale(world);
    int count = boss_ && age < bossAge() ? 1 : 0;
    for (const Band band : night_->bands) {
        count += comeBy(duration(), band.count * factor) - comeBy(age, band.count * factor);
    }
    return count;
}

double NightWave::scale(const World& world) const {
    const WaveRules& rules = world.book.survival.waves;
    const double wanted = size_ * (1 + addedByPlayers(world));
    const double monsters = std::accumulate(night_->bands.begin(), night_->bands.end(), 0.0,
                                            [](double sum, Band band) { return sum + band.count; });
    return std::min(wanted, rules.maxMonsters / std::max(monsters, 1.0));
}

int NightWave::comeBy(int age, double total) const {
    // The last surge is as large as two.
    const int surges = night_->surges;
    const int surge = std::min(age / period_, surges - 1);
    const int poured = std::min(age - surge * period_, surgeTicks_) * (surge == surges - 1 ? 2 : 1);
    const double share = static_cast<double>(surge * surgeTicks_ + poured) / ((surges + 1) * surgeTicks_);
    return static_cast<int>(std::ceil(std::max(std::round(total), 1.0) * share));
}

float NightWave::healthOf(const World& world, KindId bandKind) const {
    return std::min(world.rules[bandKind].health * night_->toughness, healthLimit);
}

void NightWave::findBoss(World& world) const {
    if (!boss_) return;
    // Others of its kind may march with it. They have the health of their band and set out from all round the lair,
    // whereas the boss has health of its own and sets out from the middle.
    const bool alone = std::ranges::count(night_->bands, *boss_, &Band::kind) == 0;
    const float usual = healthOf(world, *boss_);
    const std::optional<Vec2> start = nearestFit(world.grid, forecast_.lairs.front(), bodyOf(world.rules[*boss_]));
    for (Unit& unit : world.units) {
        const UnitDetails& own = world.detailsOf(unit);
        if (unit.kind != *boss_ || !unit.inWave || own.summoned) continue;
        if (alone || own.maxHealth != usual || own.home == start) return makeBoss(world, unit);
    }
}

void NightWave::sendBoss(World& world) const {
    // Towers do much of the work against a wave, however many are playing, and little against a boss.
    const auto factor = static_cast<float>(size_ * (1 + 2 * addedByPlayers(world)));
    const float health = std::min(world.rules[*boss_].health * night_->bossHealth * factor, healthLimit);
    const Spawn boss{.kind = *boss_, .position = forecast_.lairs.front(), .health = health, .inWave = true};
    if (Unit* unit = spawnAbout(world, boss, 0, strength_)) {
        world.detailsOf(*unit).maxHealth = health;
        makeBoss(world, *unit);
        announceBoss(world, *unit);
    }
}

} // namespace stockade
