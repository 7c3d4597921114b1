#pragma once

#include "client/ui/hud/match_view.hpp"
#include "client/ui/widgets/page.hpp"

#include <map>

namespace stockade::ui {

/// The villagers' trades, with how many should follow each, and the bell.
class VillagePage : public Page {
public:
    explicit VillagePage(const MatchView& view) : view_(view) {}

    [[nodiscard]] std::string title() const override { return "The village"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    /// A number that has been sent, and is shown until the server has had time to answer.
    struct Asked {
        int wanted = 0;
        float at = 0; ///< By the view's clock.
    };

    [[nodiscard]] int wantedAt(const Trade& trade) const;
    /// The villagers whom no trade but the first wants.
    [[nodiscard]] int spareHands() const;
    void showTrade(Gui& gui, Box row, const Trade& trade, bool visible);

    const MatchView& view_;
    std::map<KindId, Asked> asked_;
};

} // namespace stockade::ui
