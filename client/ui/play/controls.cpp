#include "client/ui/play/controls.hpp"

#include "client/ui/play/aim_assist.hpp"
#include "shared/math/angle.hpp"

#include <algorithm>

namespace stockade::ui {
namespace {

/// An attack by key, after the mouse has been idle for this long, turns mouse aiming off.
constexpr float abandonedSeconds = 2.5F;

} // namespace

void Controls::handle(const InputEvent& event) {
    if (event.pointed || onMouse(event.key)) {
        pointing_ = true;
        pointerIdle_ = 0;
    }
    if (event.key == Key::None || event.repeated) return;
    tapped_.set(rowOf(event.key));
    suppressed_.reset(rowOf(event.key));
    const std::optional<Action> action = preferences_.bindings.actionOf(event.key);
    const bool aimed = action == Action::Strike || action == Action::Shoot || action == Action::Build;
    if (onGamepad(event.key) || (aimed && pointerIdle_ > abandonedSeconds)) pointing_ = false;
}

void Controls::suppress(Key key) {
    const std::optional<Action> action = preferences_.bindings.actionOf(key);
    // Movement keys are never suppressed: one that is still held as a page closes is meant as a move.
    if (action && *action > Action::Right) suppressed_.set(rowOf(key));
}

void Controls::update(const HeldInput& held, bool listening, float seconds) {
    pointerIdle_ += seconds;
    held_ = listening ? held : HeldInput{};
    if (listening) held_.keys = (held.keys | tapped_) & ~suppressed_;
    suppressed_ &= held.keys;
    tapped_.reset();
}

bool Controls::holds(Action action) const {
    return std::ranges::any_of(preferences_.bindings.keysOf(action),
                               [this](Key key) { return key != Key::None && held_.keys[rowOf(key)]; });
}

Vec2 Controls::heading() const {
    const auto push = [this](Action action) {
        float most = 0;
        for (const Key key : preferences_.bindings.keysOf(action)) {
            const Vec2 stick = held_.leftStick;
            const std::array tilts{-stick.x, stick.x, -stick.y, stick.y};
            if (key == Key::None) continue;
            most = std::max(most, key >= "Stick Left"_key ? tilts.at(key - "Stick Left"_key)
                                                          : static_cast<float>(held_.keys[rowOf(key)]));
        }
        return most;
    };
    const Vec2 heading{push(Action::Right) - push(Action::Left), push(Action::Down) - push(Action::Up)};
    return preferences_.classicSteering ? heading : limited(heading, 1);
}

PlayerInput Controls::input(const Scene& scene, Vec2 pointer, bool building) {
    if (scene.own == nullptr) return {};
    PlayerInput input{.classic = preferences_.classicSteering,
                      .strike = holds(Action::Strike) && !building,
                      .shoot = holds(Action::Shoot),
                      .dash = holds(Action::Dash),
                      .use = holds(Action::Use)};
    const Vec2 way = heading();
    if (input.classic) {
        input.moveX = static_cast<std::int8_t>(std::lround(way.x * 127));
        input.moveY = static_cast<std::int8_t>(std::lround(way.y * 127));
        return input;
    }
    input.setMove(way);

    const PlayerMotion& motion = scene.own->motion;
    const float walking = way == Vec2{} ? motion.facing : angleOf(way);
    facing_ = input.shoot ? std::optional(facing_.value_or(walking)) : std::nullopt;
    if (pointing()) {
        input.setAim(angleOf(pointer - motion.position));
        return input;
    }
    const bool stick = held_.rightStick != Vec2{};
    if (!stick && !input.shoot && !input.strike) return input;
    const float meant = stick ? angleOf(held_.rightStick) : facing_.value_or(walking);
    if (input.shoot) facing_ = meant;
    const Abilities& abilities = scene.own->abilities;
    const Weapon& weapon = scene.rules[input.shoot ? abilities.shoot : abilities.strike];
    input.setAim(preferences_.aimAssist && (input.shoot || input.strike) ? assistedAim(scene, weapon, meant) : meant);
    return input;
}

} // namespace stockade::ui
