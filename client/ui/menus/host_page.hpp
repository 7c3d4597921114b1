#pragma once

#include "client/ui/hud/match_view.hpp"
#include "client/ui/match_pages/paper_map.hpp"
#include "client/ui/menus/menu_context.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// What the host of a match can do to it: kick and ban, lift a ban, change the map, and go back to a saved match. Each
/// is an admin's command to the window's own server.
class HostPage : public Page {
public:
    /// The view must be a host's. `done` is called when another match has been asked for.
    HostPage(MenuContext& context, const MatchView& view, std::function<void()> done);

    [[nodiscard]] std::string title() const override { return "Host's controls"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    void showPlayers(Gui& gui, Box space, PageStack& pages);
    void showBans(Gui& gui, Box space, PageStack& pages);
    void showMaps(Gui& gui, Box space, PageStack& pages);
    void showSaves(Gui& gui, Box space, PageStack& pages);
    /// For a dialog: gives the command, and has the lists read again.
    [[nodiscard]] std::function<void()> commanding(std::vector<std::string> words);
    /// Asks whether to set this match aside for the one that the command starts.
    void askToReplaceMatch(const std::string& next, std::vector<std::string> words, PageStack& pages);

    MenuContext& context_;
    const MatchView& view_;
    std::function<void()> done_;
    int tab_ = 0;
    int mode_;
    std::size_t previewed_ = 0;
    PaperMap preview_;
    int failuresBefore_;
    float readAgainAt_ = 0; ///< By the view's clock.
};

} // namespace stockade::ui
