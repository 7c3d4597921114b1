#include "client/ui/menus/mod_shelf.hpp"

#include <algorithm>
#include <set>

namespace stockade::ui {
namespace {

/// `met` ends the walk where mods need each other.
void addWithNeeds(const ModShelf& shelf, const ModListing& mod, std::set<const ModListing*>& met,
                  std::vector<const ModListing*>& order) {
    if (!met.insert(&mod).second) return;
    for (const std::string& need : mod.needs) {
        const auto needed = std::ranges::find(shelf.mods, need, &ModListing::name);
        if (needed != shelf.mods.end()) addWithNeeds(shelf, *needed, met, order);
    }
    order.push_back(&mod);
}

} // namespace

std::vector<const ModListing*> ModShelf::withNeeds(const ModListing& mod) const {
    std::set<const ModListing*> met;
    std::vector<const ModListing*> order;
    addWithNeeds(*this, mod, met, order);
    return order;
}

void ModShelf::switchOn(const ModListing& mod, std::vector<std::string>& on) const {
    for (const ModListing* wanted : withNeeds(mod)) {
        if (std::ranges::count(on, wanted->folder) == 0) on.push_back(wanted->folder);
    }
}

void ModShelf::switchOff(const ModListing& mod, std::vector<std::string>& on) const {
    for (const ModListing& other : mods) {
        if (std::ranges::count(withNeeds(other), &mod) > 0) std::erase(on, other.folder);
    }
}

} // namespace stockade::ui
