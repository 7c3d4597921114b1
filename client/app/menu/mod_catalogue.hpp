#pragma once

#include "client/ui/menus/mod_shelf.hpp"

#include <future>
#include <utility>

namespace stockade {

/// Finds the shipped mods and the player's own. One of theirs hides a shipped one whose folder has the same name.
class ModCatalogue {
public:
    static constexpr std::size_t maxListed = 200;

    /// Neither folder need exist.
    ModCatalogue(std::filesystem::path shipped, std::filesystem::path own)
        : shipped_(std::move(shipped)), shelf_{.ownFolder = std::move(own)} {}

    /// As last read. With `lookAgain`, another thread starts to read and check each mod.
    [[nodiscard]] const ui::ModShelf& shelf(bool lookAgain);
    /// The paths of the mods with these folder names, less any that have gone.
    [[nodiscard]] std::vector<std::filesystem::path> foldersOf(const std::vector<std::string>& names) const;

private:
    std::filesystem::path shipped_;
    ui::ModShelf shelf_;
    std::future<ui::ModShelf> reading_;
};

} // namespace stockade
