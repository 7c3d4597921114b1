#pragma once

#include "client/ui/menus/menu_context.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// The solo matches that can be continued, the last played first, and the way to a new one.
class SavedMatchesPage : public Page {
public:
    explicit SavedMatchesPage(Lobby& lobby) : lobby_(lobby) {}

    [[nodiscard]] std::string title() const override { return "Play alone"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    void askToDelete(const KeptMatch& match, PageStack& pages);

    Lobby& lobby_;
};

/// Such as "Greenvale, night 3".
[[nodiscard]] std::string headingOf(const KeptMatch& match);

} // namespace stockade::ui
