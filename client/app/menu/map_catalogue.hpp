#pragma once

#include "client/ui/menus/menu_context.hpp"

#include <future>

namespace stockade {

/// The shipped maps and the player's own, as the server program describes them. A file that it refuses is left out.
class MapCatalogue {
public:
    /// The first call starts the reading, which goes on behind the menus.
    [[nodiscard]] const std::vector<ui::MapListing>& maps();

private:
    std::optional<std::vector<std::filesystem::path>> unread_; ///< The next is last.
    std::future<std::optional<ui::MapListing>> reading_;
    std::vector<ui::MapListing> maps_;
};

} // namespace stockade
