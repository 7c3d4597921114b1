#include "client/app/menu/mod_catalogue.hpp"

#include "server/content/layered_rules.hpp"
#include "server/content/mods/mod.hpp"
#include "shared/os/files.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"
#include "shared/text/player_text.hpp"

#include <algorithm>
#include <map>

namespace stockade {
namespace {

using ModFolders = std::map<std::string, std::filesystem::path>;

constexpr TextLimit paragraphLimit{.characters = 1000, .bytes = 3000};

ModFolders foldersIn(const std::filesystem::path& shipped, const std::filesystem::path& own) {
    ModFolders folders;
    for (const std::filesystem::path& parent : {shipped, own}) {
        std::error_code error;
        for (std::filesystem::directory_iterator entry(parent, error), end; entry != end; entry.increment(error)) {
            const std::string name = pathText(entry->path().filename());
            const bool listed = entry->is_directory(error) && !name.starts_with('.');
            if (listed && folders.size() < ModCatalogue::maxListed) folders[name] = entry->path();
        }
    }
    return folders;
}

/// The message, with the mod's files named from the folder that it is in.
std::string shortened(std::string fault, const std::filesystem::path& folder) {
    const std::string parent = pathText(folder.parent_path() / "");
    for (std::size_t at = fault.find(parent); at != std::string::npos; at = fault.find(parent, at))
        fault.erase(at, parent.size());
    return cleanText(fault, paragraphLimit);
}

ui::ModListing listingOf(const std::string& name, const std::filesystem::path& folder, bool shipped) {
    ui::ModListing listing{.folder = name, .shipped = shipped, .title = cleanChat(name)};
    try {
        const Mod mod = loadMod(folder);
        listing.name = mod.name;
        listing.title = cleanChat(mod.title.empty() ? mod.name : mod.title);
        listing.version = cleanChat(mod.version);
        listing.about = cleanText(mod.about, paragraphLimit);
        listing.needs = mod.needs;
    } catch (const std::exception& fault) {
        listing.fault = shortened(fault.what(), folder);
    }
    if (!isUtf8Text(name)) listing.fault = "Its folder's name is not UTF-8, so the settings cannot hold it.";
    return listing;
}

/// What is wrong with a mod's rules, when they are laid over those of the mods that it needs.
std::string faultInRules(const ui::ModShelf& shelf, const ui::ModListing& mod, const ModFolders& folders) {
    std::vector<RuleLayer> layers;
    for (const ui::ModListing* each : shelf.withNeeds(mod))
        layers.push_back({RuleLayer::Type::Mod, pathText(folders.at(each->folder))});
    try {
        std::ignore = loadLayers(layers);
    } catch (const std::exception& fault) {
        return shortened(fault.what(), folders.at(mod.folder));
    }
    return {};
}

ui::ModShelf readShelf(const std::filesystem::path& shipped, const std::filesystem::path& own) {
    try {
        makePrivateFolder(own);          // So that it is there for the player to find.
    } catch (const std::system_error&) { // NOLINT(bugprone-empty-catch)
        // The shipped mods are still listed.
    }
    const ModFolders folders = foldersIn(shipped, own);
    ui::ModShelf shelf{.ownFolder = own};
    for (const auto& [name, folder] : folders) shelf.mods.push_back(listingOf(name, folder, folder == shipped / name));
    std::ranges::stable_partition(shelf.mods, [](const ui::ModListing& mod) { return !mod.shipped; });
    for (ui::ModListing& mod : shelf.mods) {
        if (mod.fault.empty()) mod.fault = faultInRules(shelf, mod, folders);
    }
    return shelf;
}

} // namespace

const ui::ModShelf& ModCatalogue::shelf(bool lookAgain) {
    if (reading_.valid() && reading_.wait_for(std::chrono::seconds(0)) == std::future_status::ready)
        shelf_ = reading_.get();
    if (lookAgain && !reading_.valid())
        reading_ = std::async(std::launch::async, readShelf, shipped_, shelf_.ownFolder);
    shelf_.reading = reading_.valid();
    return shelf_;
}

std::vector<std::filesystem::path> ModCatalogue::foldersOf(const std::vector<std::string>& names) const {
    const ModFolders known = foldersIn(shipped_, shelf_.ownFolder);
    std::vector<std::filesystem::path> folders;
    for (const std::string& name : names) {
        if (known.contains(name)) folders.push_back(known.at(name));
    }
    return folders;
}

} // namespace stockade
