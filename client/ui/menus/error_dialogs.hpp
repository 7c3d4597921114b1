#pragma once

#include "client/ui/menus/menu_context.hpp"
#include "client/ui/widgets/dialog.hpp"
#include "shared/net/closing.hpp"

// What the player is shown when a connection fails, or is about to fail for others.
namespace stockade::ui {

/// Says why, and offers the way on: a password, the new key, or another try. `wish` is none for the window's own
/// server, and `played` is whether the player had got in.
[[nodiscard]] std::unique_ptr<Page> pageForFailure(MenuContext& context, LinkFailure failure,
                                                   const std::optional<JoinRequest>& request, bool played);

/// For a solo match that the server would not open. `replaced` is whether a new one starts in its stead.
[[nodiscard]] std::string aboutSetAside(std::string_view cause, bool replaced);

/// Offers to set the hosted matches' damaged data aside and grant the wish. Bans go with it, so the player must agree.
[[nodiscard]] Question aboutDamagedHosting(MenuContext& context, PlayRequest request, std::string_view cause);

/// For a host who is about to leave.
[[nodiscard]] Question endingForOthers(int others, std::function<void()> confirmed);

} // namespace stockade::ui
