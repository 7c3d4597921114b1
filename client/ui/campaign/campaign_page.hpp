#pragma once

#include "client/ui/match_pages/paper_map.hpp"
#include "client/ui/menus/menu_context.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// The campaign as a road across a map, with a medal for each stage. It opens on the first that has not been won.
class CampaignPage : public Page {
public:
    /// The campaign must have a stage.
    explicit CampaignPage(MenuContext& context);

    [[nodiscard]] std::string title() const override { return "Campaign"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    void steer(Gui& gui);

    MenuContext& context_;
    PaperMap country_;
    int chosen_; ///< The row of the stage that is described.
    bool shown_ = false;
};

} // namespace stockade::ui
