#pragma once

#include "client/ui/menus/menu_context.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// Ticks mutators for a new match. One that is locked says what opens it.
class MutatorsPage : public Page {
public:
    /// `chosen` holds their names, and must outlive the page.
    MutatorsPage(const MenuContext& context, std::vector<std::string>& chosen);

    [[nodiscard]] std::string title() const override { return "Mutators"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    const MenuContext& context_;
    std::vector<std::string>& chosen_;
    std::vector<Mutator> listed_; ///< In the order that the campaign opens them, after those that need no opening.
};

/// Those of the names that are installed, and that the player has opened.
[[nodiscard]] std::vector<std::string> openMutatorsAmong(std::span<const std::string> names,
                                                         const MenuContext& context);

} // namespace stockade::ui
