#pragma once

#include "client/ui/menus/menu_context.hpp"

#include <future>

namespace stockade {

/// Lists the shipped maps, the player's own and then the generated lands, with a preview of each. They are read one at
/// a time on another thread, so a large map does not hold up the menu. A file that cannot be read is left out.
class MapCatalogue {
public:
    /// `ownMaps` is the folder of the player's own maps. It need not exist.
    explicit MapCatalogue(std::filesystem::path ownMaps) : ownMaps_(std::move(ownMaps)) {}

    /// The maps read so far. Each call starts on the next file if the last is done, and none waits.
    [[nodiscard]] const std::vector<ui::MapListing>& maps();

private:
    void addGenerated();

    std::filesystem::path ownMaps_;
    std::optional<std::vector<std::filesystem::path>> unread_; ///< Taken from the back.
    std::future<std::optional<ui::MapListing>> reading_;
    bool generatingBegun_ = false;
    std::future<std::vector<ui::MapListing>> generating_;
    std::vector<ui::MapListing> maps_;
};

} // namespace stockade
