#pragma once

#include "client/ui/hud/match_view.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// The cards on offer at dawn.
class UpgradePage : public Page {
public:
    explicit UpgradePage(const MatchView& view) : view_(view) {}

    [[nodiscard]] std::string title() const override { return "Pick an upgrade"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    const MatchView& view_;
};

} // namespace stockade::ui
