#pragma once

#include "client/ui/hud/match_view.hpp"

// The parts of the lobby that are only read.
namespace stockade::ui {

[[nodiscard]] bool isReady(const LobbyState& lobby, PlayerId player);

/// Who is here, with their roles and who is ready. If not all fit, those who are waited for come first.
void drawGathered(Canvas& canvas, const MatchView& view, Box space);

/// The mutators in force and what to give a friend, cut off the bottom of `space`.
void drawMatchTerms(Canvas& canvas, const MatchView& view, Box& space);

/// What the lobby is waiting for, or its countdown.
[[nodiscard]] std::string lobbyStatus(const MatchView& view);

} // namespace stockade::ui
