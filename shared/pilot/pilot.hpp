#pragma once

#include "shared/world/order.hpp"
#include "shared/world/scene.hpp"

#include <memory>
#include <optional>

namespace stockade {

class Wayfinder;

struct PilotMove {
    PlayerInput input;
    std::optional<Order> order;
};

/// The computer player. It knows only what a Scene shows, so the same one plays on a server and behind a connection.
/// The same seed and scenes give the same moves. One pilot plays one match: make another when the map is replaced.
class Pilot {
public:
    /// Ticks from one look to the next. Pilots with consecutive seeds look on different ticks.
    static constexpr int lookPeriod = 6;

    /// Without a wayfinder to share, it makes its own.
    explicit Pilot(std::uint64_t seed, std::shared_ptr<Wayfinder> wayfinder = {});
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
    class Mind;
    std::unique_ptr<Mind> mind_;
};

} // namespace stockade
