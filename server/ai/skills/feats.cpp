#include "server/ai/skills/feats.hpp"

#include "shared/math/angle.hpp"

namespace stockade {
namespace {

constexpr float throwInterval = 0.2F;
constexpr float ringInterval = 0.45F;
constexpr float rowInterval = 0.08F;
constexpr float nooseInterval = 0.8F;
constexpr float degreesBetweenRows = 35;
constexpr float maxMarksInARow = 30;

void layRing(Boss& boss, const Smash& smash, Circle ring, int marks, float delay) {
    for (int n = 0; n < marks; ++n) {
        const float angle = static_cast<float>(360 * n) / static_cast<float>(marks);
        boss.telegraph(smash, ring.centre + directionOf(angle) * ring.radius, delay);
    }
}

} // namespace

bool hurlVolley(Boss& boss, const Volley& volley) {
    const Senses& senses = boss.senses;
    std::vector<Vec2> targets;
    if (const Structure* building = senses.nearestBuilding(volley.range, acceptAny)) {
        targets.push_back(building->footprint.centre());
    }
    senses.forEachPlayerWithin(volley.range, [&](const Unit& player) { targets.push_back(player.position); });
    if (targets.empty()) return false;
    const float scatter = 2 * senses.kindOf(volley.smash.mark).radius;
    for (int n = 0; n < volley.throws; ++n) {
        const Vec2 miss =
            directionOf(boss.intent.mind.random.between(0, 360)) * (n < std::ssize(targets) ? 0 : scatter);
        boss.telegraph(volley.smash, targets[n % targets.size()] + miss, throwInterval * static_cast<float>(n));
    }
    boss.windUp(volley.smash, targets.back(), "has something to throw at");
    return true;
}

bool layRings(Boss& boss, const Smash& smash, int rings) {
    const Unit& self = boss.senses.self;
    const float width = 2 * boss.senses.kindOf(smash.mark).radius;
    const Unit* player = boss.senses.nearestPlayer(self.radius + width * static_cast<float>(rings));
    if (player == nullptr) return false;
    for (int ring = 0; ring < rings; ++ring) {
        const float radius = self.radius + width * (static_cast<float>(ring) + 0.5F);
        layRing(boss, smash, {self.position, radius}, 6 * (ring + 1), ringInterval * static_cast<float>(ring));
    }
    boss.windUp(smash, player->position, "players crowd it");
    return true;
}

bool layRows(Boss& boss, const Smash& smash, float range, int rows) {
    const Unit& self = boss.senses.self;
    const Unit* player = boss.senses.nearestPlayer(range);
    if (player == nullptr) return false;
    const float stride = std::max(1.7F * boss.senses.kindOf(smash.mark).radius, range / maxMarksInARow);
    const int marks = std::max(static_cast<int>((range - self.radius) / stride), 1);
    for (int row = 0; row < rows; ++row) {
        const float aside = degreesBetweenRows * static_cast<float>(2 * row - rows + 1) / 2;
        const Vec2 course = directionOf(angleOf(player->position - self.position) + aside);
        for (int n = 0; n < marks; ++n) {
            const auto along = static_cast<float>(n);
            boss.telegraph(smash, self.position + course * (self.radius + stride * (along + 0.5F)),
                           rowInterval * along);
        }
    }
    boss.windUp(smash, player->position, "a player is in line");
    return true;
}

bool layNoose(Boss& boss, const Smash& smash, float range) {
    const Unit* player = boss.senses.nearestPlayer(range);
    if (player == nullptr) return false;
    const float radius = 2 * boss.senses.kindOf(smash.mark).radius + player->radius;
    layRing(boss, smash, {player->position, radius}, 7, 0);
    boss.telegraph(smash, player->position, nooseInterval);
    boss.windUp(smash, player->position, "a player can be hemmed in");
    return true;
}

} // namespace stockade
