// The computer player, or bot.
//
// A pilot turns a Scene into the input that a person would give. It knows only what the scene shows, so the same code
// plays on a server and behind a connection. It works at three rates: it chooses a task twice a second (tasks/), looks
// about ten times a second to choose a target and a step (perception.hpp, movement/), and aims on every tick
// (aiming.hpp). The same seed and the same scenes must give the same moves.
#pragma once

#include "shared/world/players/order.hpp"
#include "shared/world/view/scene.hpp"

#include <memory>
#include <optional>

namespace stockade {

class Pathfinder;

struct PilotMove {
    PlayerInput input;
    std::optional<Order> order;
};

/// One pilot plays one match: make another when the map is replaced.
class Pilot {
public:
    /// Ticks from one look to the next. Pilots with consecutive seeds look on different ticks.
    static constexpr int lookPeriod = 6;

    /// Without a pathfinder to share, it makes its own.
    explicit Pilot(std::uint64_t seed, std::shared_ptr<Pathfinder> pathfinder = {});
    Pilot(Pilot&&) noexcept;
    Pilot& operator=(Pilot&&) noexcept;
    ~Pilot();

    /// Whether the next move() looks about. If not, it reads only the scene's time, rules and grid and its own
    /// character's motion, abilities and downUntil, so the lists may be empty or stale.
    [[nodiscard]] bool looksNext() const;

    /// Call once a tick. The scene's units are those within viewSize about the character. With no character, or one
    /// that is down, the input is idle.
    [[nodiscard]] PilotMove move(const Scene& scene);

private:
    class Brain;
    std::unique_ptr<Brain> brain_;
};

} // namespace stockade
