#include "tests/server/ai/theatre.hpp"

#include "server/sim/combat/combat.hpp"
#include "server/sim/combat/projectiles.hpp"
#include "server/sim/spawning.hpp"

namespace stockade {
namespace {

template <class Measure>
float greatest(const std::vector<Unit>& frames, Measure measure) {
    float most = -never;
    for (std::size_t n = 1; n < frames.size(); ++n) most = std::max(most, measure(frames[n - 1], frames[n]));
    return most;
}

} // namespace

std::vector<State> Film::states() const {
    std::vector<State> seen;
    for (const Unit& frame : frames) {
        if (seen.empty() || seen.back() != frame.state) seen.push_back(frame.state);
    }
    return seen;
}

float Film::secondsIn(State state) const {
    int ticks = 0;
    for (std::size_t n = 1; n < frames.size(); ++n) ticks += frames[n].state == state ? 1 : 0;
    return stockade::secondsIn(ticks);
}

float Film::walked() const {
    float total = 0;
    for (std::size_t n = 1; n < frames.size(); ++n) total += distance(frames[n - 1].position, frames[n].position);
    return total;
}

float Film::topSpeed() const {
    return greatest(frames, [](const Unit& a, const Unit& b) { return distance(a.position, b.position); }) /
           tickSeconds;
}

float Film::topTurnRate() const {
    return greatest(frames, [](const Unit& a, const Unit& b) { return degreesBetween(a.facing, b.facing); }) /
           tickSeconds;
}

float Film::nearestTo(Vec2 point) const {
    return -greatest(frames, [&](const Unit&, const Unit& now) { return -distance(now.position, point); });
}

float Film::farthestFrom(Vec2 point) const {
    return greatest(frames, [&](const Unit&, const Unit& now) { return distance(now.position, point); });
}

UnitHandle Theatre::addToWave(std::string_view kind, Vec2 position) {
    const UnitHandle unit =
        spawn(world(),
              {.kind = match.rules().kindNamed(kind).value(), .position = position, .facing = 0, .inWave = true})
            .handle;
    reindex(world());
    return unit;
}

void Theatre::remove(UnitHandle unit) { despawn(world(), (*this)[unit]); }

void Theatre::demolish(Tile tile) { removeStructure(world(), world().structures.at(tile)->handle); }

void Theatre::weaken(Tile tile, float health) { world().structures.setHealth(*world().structures.at(tile), health); }

void Theatre::hit(UnitHandle victim, float damage, Vec2 from) {
    hurt(world(), (*this)[victim], {.damage = damage}, {.position = from}, from);
}

void Theatre::looseArrow(Vec2 from, float degrees) {
    const Weapon& bow = match.rules()[match.rules().player.shoot];
    launch(world(), {.kind = bow.projectile,
                     .position = from,
                     .direction = directionOf(degrees),
                     .range = bow.reach,
                     .harm = harmOf(bow, 1),
                     .attacker = {.position = from}});
}

UnitOverlay Theatre::study(UnitHandle unit) {
    const Vec2 position = (*this)[unit].position;
    return match.aiOverlay({.minds = true, .paths = true, .view = Box::around(position, 8), .pointer = position})
        .units.at(0);
}

std::optional<Vec2> Theatre::goalOf(UnitHandle unit) {
    const std::vector<Vec2> path = study(unit).path;
    return path.empty() ? std::nullopt : std::optional(path.back());
}

float Theatre::untilIn(UnitHandle unit, State state, float limit) {
    return until([&] { return (*this)[unit].state == state; }, limit);
}

float Theatre::untilOutOf(UnitHandle unit, State state, float limit) {
    return until([&] { return (*this)[unit].state != state; }, limit);
}

Film Theatre::film(UnitHandle unit, float seconds) { return filmUntil(unit, State::Away, seconds); }

Film Theatre::filmUntil(UnitHandle unit, State state, float limit) {
    Film film{{(*this)[unit]}};
    for (int tick = 0; tick < ticksIn(limit) && film.frames.back().state != state; ++tick) {
        step();
        film.frames.push_back((*this)[unit]);
    }
    return film;
}

} // namespace stockade
