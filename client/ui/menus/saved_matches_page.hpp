#pragma once

#include "client/ui/menus/menu_context.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// The solo matches that can be continued, the last played first, and the way to a new one.
class SavedMatchesPage : public Page {
public:
    explicit SavedMatchesPage(MenuContext& context) : context_(context) {}

    [[nodiscard]] std::string title() const override { return "Play alone"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    void askToDelete(const SavedMatchInfo& match, PageStack& pages);

    MenuContext& context_;
};

/// Such as "Greenvale, night 3".
[[nodiscard]] std::string headingOf(const SavedMatchInfo& match);

} // namespace stockade::ui
