#pragma once

#include "client/ui/menus/menu_context.hpp"
#include "client/ui/widgets/dialog.hpp"
#include "shared/net/closing.hpp"

// The dialogs for a connection or a save that has failed, or for a match that is about to end for others.
namespace stockade::ui {

/// A page that explains a failed connection and offers a way on: a password, the new key, or another try. `request` is
/// empty for a local server, and `played` is whether the player had got in.
[[nodiscard]] std::unique_ptr<Page> pageForFailure(MenuContext& context, LinkFailure failure,
                                                   const std::optional<JoinRequest>& request, bool played);

/// The text for a solo match that the server would not open. `replaced` is whether a new match starts instead.
[[nodiscard]] std::string aboutSetAside(std::string_view cause, bool replaced);

/// The text for a match whose last save failed.
[[nodiscard]] std::string aboutFailedSave(std::string_view cause);

/// Offers to set the hosted matches' damaged data aside and try the request again. Bans go with it, so the player must
/// agree.
[[nodiscard]] Question aboutDamagedHosting(MenuContext& context, PlayRequest request, std::string_view cause);

/// Asks a host who is about to leave whether to end the match for everyone.
[[nodiscard]] Question endingForOthers(int others, std::function<void()> confirmed);

} // namespace stockade::ui
