// Intents: everything that a behaviour can do.
//
// A behaviour changes nothing in the world. It says which state it is in, how it wants to move and what it wants done,
// and Minds commits that afterwards: the state and the movement as soon as think() returns, and the actions and
// requests once every creature has thought. An intent starts as what the creature was already doing, so a behaviour
// that writes nothing carries on.
#pragma once

#include "server/ai/agent/mind.hpp"
#include "server/ai/agent/senses.hpp"
#include "shared/math/angle.hpp"

#include <span>

namespace stockade {

/// The actions and requests of one batch of creatures, applied after all have thought.
struct IntentQueue {
    std::vector<ActionIntent> actions;
    std::vector<UnitHandle> pathRequests;          ///< The creatures that ask.
    std::vector<UnitHandle> treeRequests;          ///< The lumberjacks that ask.
    std::vector<UnitHandle> distanceFieldRequests; ///< The players who are hunted.

    void clear() {
        actions.clear();
        pathRequests.clear();
        treeRequests.clear();
        distanceFieldRequests.clear();
    }
};

class Intent {
public:
    Intent(const Senses& senses, Mind& own, IntentQueue& queue)
        : mind(own), senses_(senses), queue_(queue), heading_(senses.self.heading), speed_(senses.self.speed),
          state_(senses.self.state) {}

    Mind& mind;

    // The finite state machine.

    [[nodiscard]] State state() const { return state_; }
    /// Whether it has been in its present state for so long.
    [[nodiscard]] bool hasLasted(float seconds) const { return senses_.now() - mind.stateSince >= ticksIn(seconds); }
    /// Enters a state, unless it is in it already. That drops its path. The reason, a literal, is for the overlay.
    void become(State state, const char* reason) {
        if (state_ != state) enter(state, reason);
    }
    /// Like become(), with hysteresis: an attacker that is jostled only just out of reach stays in State::Attack while
    /// it steps back in. `shortBy` is how far out of reach its target is.
    void approachIn(State state, float shortBy, const char* reason) {
        constexpr float jostled = 8;
        if (state_ != State::Attack || shortBy > jostled) become(state, reason);
    }

    // Movement. To go round obstacles, see skills/path_following.hpp.

    [[nodiscard]] Vec2 heading() const { return heading_; }
    [[nodiscard]] float facing() const { return facing_.value_or(senses_.self.facing); }
    void face(float degrees) { facing_ = degrees; }
    void stand() { move({}, 0); }
    /// Moves without turning. `direction` is of length 1.
    void move(Vec2 direction, float speed) {
        heading_ = direction;
        speed_ = speed;
    }
    /// Moves, and faces the way that it goes.
    void walk(Vec2 direction, float speed) {
        move(direction, speed);
        if (direction != Vec2{}) face(angleOf(direction));
    }
    /// Walks straight at a point, and stops on it rather than past it.
    void walkTo(Vec2 point, float speed);
    /// Stands facing a point, and holds its place against those who come behind.
    void confront(Vec2 point);

    // Actions.

    /// Whether the cooldown of its last attack is over. Until then, strike() and shoot() do nothing.
    [[nodiscard]] bool isReady() const { return senses_.now() >= mind.readyAt; }
    void strike(Target target, Melee blow);
    /// With a direction of zero, it shoots the way that it faces.
    void shoot(const Gun& gun, Vec2 direction, float cooldown, Mover mover = Mover::Sight);
    void act(const CreatureAction& action);

    // Requests, which are answered on a later tick.

    /// Asks for the search that `mind.path.request` describes. The answer comes in `mind.path`.
    void requestPath();
    /// Asks for a path to the nearest spot in the circle that cannot be seen from its centre.
    void requestCover(Circle threat);
    /// Asks for the nearest free tree, outside the circles if there is one. The answer comes in `mind.claimedTree`.
    void requestTree(std::span<const Circle> avoid);
    /// Asks that Senses::distanceFieldTo be kept up to date for a player. Repeat it for as long as that is read.
    void requestDistanceField(const Unit& player);

    /// For Minds, once the behaviour has thought.
    void commitTo(Unit& unit) const {
        unit.state = state_;
        unit.heading = heading_;
        unit.speed = speed_;
        // Other threads may be reading the facing of a dummy, which never turns.
        if (facing_) unit.facing = *facing_;
        unit.lastThought = senses_.now();
    }

private:
    void enter(State state, const char* reason);

    const Senses& senses_;
    IntentQueue& queue_;
    Vec2 heading_;
    float speed_;
    std::optional<float> facing_;
    State state_;
};

} // namespace stockade
