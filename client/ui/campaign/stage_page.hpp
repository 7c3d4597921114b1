#pragma once

#include "client/ui/menus/menu_context.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// The story before a stage, and the ways to play it.
class StagePage : public Page {
public:
    enum class Company : std::uint8_t {
        Open,    ///< The player chooses between playing alone and hosting.
        Present, ///< It follows the match that is on, with the same people.
    };

    StagePage(MenuContext& context, const CampaignStage& stage, Company company,
              Difficulty difficulty = Difficulty::Normal, int allies = 0);

    [[nodiscard]] std::string title() const override { return stage_.title; }
    void show(Gui& gui, PageStack& pages) override;

private:
    void showButtons(Gui& gui, Box strip, PageStack& pages);

    MenuContext& context_;
    const CampaignStage& stage_;
    Company company_;
    int difficulty_;
    int allies_;
    bool shown_ = false;
};

/// The story after a stage that has been won, and the mutator that it opens.
void drawEpilogue(Canvas& canvas, Box space, const CampaignStage& stage, const MenuContext& context);

} // namespace stockade::ui
