#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace stockade::ui {

struct ModListing {
    std::string folder; ///< The last part of its path, by which the settings know it.
    bool shipped = false;
    std::string name;
    std::string title;
    std::string version;
    std::string about;
    std::vector<std::string> needs; ///< By `name`.
    std::string fault;              ///< Why it cannot be played. Empty if it can.
};

/// The mods on this computer.
struct ModShelf {
    std::filesystem::path ownFolder; ///< Where the player puts theirs.
    std::vector<ModListing> mods;
    bool reading = false;

    /// A mod after all that it needs, in the order in which they must be laid on. What is not there is left out.
    [[nodiscard]] std::vector<const ModListing*> withNeeds(const ModListing& mod) const;
    /// Each of these changes a list of folders, which is in the order of laying on. The first brings in what the mod
    /// needs, and the second takes out whatever needs it.
    void switchOn(const ModListing& mod, std::vector<std::string>& on) const;
    void switchOff(const ModListing& mod, std::vector<std::string>& on) const;
};

} // namespace stockade::ui
