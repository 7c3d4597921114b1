#pragma once

#include "client/ui/campaign/mutators_page.hpp"
#include "client/ui/match_pages/paper_map.hpp"
#include "client/ui/menus/menu_context.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// Sets up a match on this computer, to play alone or to host.
class NewMatchPage : public Page {
public:
    NewMatchPage(MenuContext& context, bool hosting);
    /// To host a stage or a seed of the day. The match is settled, so only who may join is asked.
    NewMatchPage(MenuContext& context, PlayRequest challenge, std::string challengeTitle);

    [[nodiscard]] std::string title() const override { return hosting_ ? "Host a match" : "New match"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    [[nodiscard]] std::vector<const MapListing*> mapsForMode() const;
    /// Shows the map chooser. Gives the chosen map, or null until that has been read.
    const MapListing* chooseMap(Gui& gui, Box box);
    void chooseChallenge(Gui& gui, Box& space);
    bool chooseAccess(Gui& gui, Box& space);
    [[nodiscard]] std::string aboutAccess() const;
    /// Asks for the match, with the typed port, hub and password if it is hosted. If one is not valid, tells the
    /// player.
    void ask(PlayRequest request, PageStack& pages);
    /// Throws BadInput.
    void takeAccess(PlayRequest& request);
    void start(const MapListing* map, PageStack& pages);
    void showChallenge(Gui& gui, PageStack& pages);

    MenuContext& context_;
    bool hosting_;
    bool shown_ = false;
    Mode mode_;
    std::string map_; ///< Empty until the player chooses.
    int difficulty_;
    int allies_;
    int nightsSkipped_ = 0;
    std::vector<std::string> mutators_ = openMutatorsAmong(context_.profile.progress.lastMatch.mutators, context_);
    std::optional<PlayRequest> challenge_;
    std::string challengeTitle_;
    std::string password_;
    std::string port_;
    std::string hub_;
    PaperMap preview_;
};

} // namespace stockade::ui
