#pragma once

#include "client/profile/saves/replay_folder.hpp"
#include "client/ui/menus/menu_context.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// The files in the profile's folder of replays, the newest first.
class ReplaysPage : public Page {
public:
    explicit ReplaysPage(MenuContext& context);

    [[nodiscard]] std::string title() const override { return "Replays"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    MenuContext& context_;
    std::vector<RecordedMatch> matches_;
};

} // namespace stockade::ui
