#pragma once

#include "client/cues/cue.hpp"
#include "shared/world/rules.hpp"
#include "shared/world/standing.hpp"

#include <array>

namespace stockade {

enum class InterfaceSound : std::uint8_t {
    Move,
    Confirm,
    Back,
    Refuse,
    Page,
    Chat,
    Ping,
    Alarm,
    Reward,
    Scout,
    Learned,
    Errand,
    ErrandWon,
    ErrandLost,
    Bell,
    Seized,
    Outwitted,
    Win,
    Lose
};

/// A file of assets/sound/effects, and how it is played.
struct Sound {
    std::string_view name;
    float gain = 1;
    float pitch = 1;
    float cooldown = 0.06F;  ///< Seconds before it can play again.
    bool everywhere = false; ///< Neither panned nor faded by distance.
};

[[nodiscard]] Sound soundOf(InterfaceSound sound);
/// None for a topic that a cue already sounds, such as dusk.
[[nodiscard]] std::optional<InterfaceSound> soundOf(Announcement::Topic topic);
/// A kind or a weapon sounds like the one whose sprite it borrows, and a larger creature deeper.
[[nodiscard]] std::optional<Sound> soundOf(const Cue& cue, const Rules& rules);

/// The files of assets/sound/music.
enum class Tune : std::uint8_t { Menu, Day, Night };
inline constexpr std::array<std::string_view, 3> tuneNames{"menu", "day", "night"};

/// None while the end of a match is shown, so that its fanfare is heard alone.
[[nodiscard]] std::optional<Tune> tuneFor(const Standing& standing);
/// Times the music's usual gain. By night it swells at the director's peak, and sinks in the relief.
[[nodiscard]] float swellFor(const Standing& standing);

} // namespace stockade
