#pragma once

#include "server/host/sessions/guest_list.hpp"

namespace stockade {

enum class Ending : std::uint8_t { Stop, Restart };

/// Whether the match's clock runs, and when the server is to end. It warns the players as that time comes near.
class RunControl {
public:
    RunControl(const HostEnvironment& env, const GuestList& guestList) : env_(env), guestList_(guestList) {}

    void setPaused(bool paused) { paused_ = paused; }
    [[nodiscard]] bool paused() const { return paused_; }

    /// Replaces any ending that was planned before.
    void endAfter(Duration wait, Ending ending);
    /// False if none was planned.
    bool cancelEnding();
    /// Call it on every turn of the loop.
    void update();
    /// None until its time has come.
    [[nodiscard]] std::optional<Ending> ending() const;

private:
    struct Plan {
        Ending ending;
        Instant at;
        Duration lastWarning; ///< How long was left when the players were last warned.
    };

    void warn(Duration left);

    const HostEnvironment& env_;
    const GuestList& guestList_;
    bool paused_ = false;
    std::optional<Plan> plan_;
};

} // namespace stockade
