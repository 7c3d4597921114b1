#pragma once

#include "server/ai/mind.hpp"
#include "server/ai/ways.hpp"

namespace stockade {

/// What the units of one share have asked for while thinking.
struct Wishes {
    std::vector<ActionIntent> actions;
    std::vector<UnitHandle> errands;
    std::vector<UnitHandle> treeSeekers;
    std::vector<UnitHandle> hunted;

    void clear() {
        actions.clear();
        errands.clear();
        treeSeekers.clear();
        hunted.clear();
    }
};

/// One unit's turn to think. It may read the whole world, but writes only its own intent, mind and wishes, which is
/// what lets units think in any order and on any thread. Of other monsters it must not read the state or the intent.
class Turn {
public:
    Turn(World& whole, const Ways& shared, Unit& unit, Mind& memory, Wishes& wishes)
        : world(whole), ways(shared), self(unit), mind(memory), own(whole.detailsOf(unit)),
          seconds(secondsIn(std::max(whole.now - unit.thought, 1))), unit_(unit), wishes_(wishes) {}

    const World& world;
    const Ways& ways;
    const Unit& self;
    Mind& mind;
    UnitDetails& own;
    const float seconds; ///< Since it last thought: one tick near a player, and a few far from any.

    [[nodiscard]] const Kind& kind() const { return world.rules[self.kind]; }
    [[nodiscard]] bool hasLasted(float span) const { return world.now - mind.since >= ticksIn(span); }
    /// Whether a moment that comes every `span` seconds has come since it last thought. Units' moments differ.
    [[nodiscard]] bool every(float span) const;
    [[nodiscard]] bool wasHit() const { return own.lastHit && *own.lastHit >= self.thought; }
    [[nodiscard]] bool isReady() const { return world.now >= mind.readyAt; }

    /// A change of state drops the journey. The reason is a literal, for the overlay.
    void become(State state, const char* reason) {
        if (self.state != state) enter(state, reason);
    }

    /// An attacker that is jostled just out of reach steps back in, and its state does not flicker meanwhile.
    void approachIn(State state, float shortBy, const char* reason) {
        constexpr float jostled = 8;
        if (self.state != State::Attack || shortBy > jostled) become(state, reason);
    }

    void stand() { move({}, 0); }
    /// `direction` is of length 1. It leaves the facing as it is.
    void move(Vec2 direction, float speed) {
        unit_.heading = direction;
        unit_.speed = speed;
    }
    /// Faces the way that it goes.
    void walk(Vec2 direction, float speed);
    /// Stops on the point, not past it.
    void walkTo(Vec2 point, float speed);
    /// Stands facing a point, and holds its place against those who come behind.
    void confront(Vec2 point);
    void face(float degrees) { unit_.facing = degrees; }

    /// These do nothing until the last attack's cooldown is over.
    void strike(Target target, Melee blow);
    void shoot(const Gun& gun, Vec2 direction, float cooldown);
    void act(const CreatureAction& act) { wishes_.actions.push_back({self.handle, act}); }

    void requestErrand();
    void requestTree();
    /// Nothing until it has been asked for once.
    [[nodiscard]] const DistanceField* stepsTo(const Unit& player);

private:
    void enter(State state, const char* reason);

    Unit& unit_;
    Wishes& wishes_;
};

} // namespace stockade
