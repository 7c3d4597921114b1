#pragma once

#include "client/ui/hud/match_view.hpp"
#include "client/ui/match_pages/paper_map.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// Quests, the bestiary, the story, the maps played, and notes on how things work.
class JournalPage : public Page {
public:
    explicit JournalPage(const MatchView& view) : view_(view) {}

    [[nodiscard]] std::string title() const override;
    void show(Gui& gui, PageStack& pages) override;

private:
    void showQuests(Gui& gui, Box space) const;
    void showBestiary(Gui& gui, Box space);
    void showStory(Gui& gui, Box space);
    void showMaps(Gui& gui, Box space, PageStack& pages);
    void showNotes(Gui& gui, Box space);

    const MatchView& view_;
    int tab_ = 0;
    std::size_t open_ = 0; ///< The book, night, map or note whose text is shown.
    PaperMap preview_;
};

} // namespace stockade::ui
