#pragma once

#include "client/ui/hud/match_view.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// The roles side by side, each with its ability, its kit and who has it.
class RolePage : public Page {
public:
    explicit RolePage(const MatchView& view) : view_(view) {}

    [[nodiscard]] std::string title() const override { return "Choose a role"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    const MatchView& view_;
    bool shown_ = false;
};

/// A role's place in a row of them.
struct RoleSlot {
    RoleId id{};
    Box box;
    Interaction interaction;
};

/// Makes a widget of each role, and gives those in sight: the four among which the focus is, or else the player's own.
[[nodiscard]] std::vector<RoleSlot> roleSlots(Gui& gui, const Scene& scene, Box strip, float gap);

/// The titles of a role's starting cards, with commas between.
[[nodiscard]] std::string kitOf(const Rules& rules, const PlayerRole& role);

} // namespace stockade::ui
