#pragma once

#include "client/ui/hud/invitation.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// A host's invite or address, large enough to read out, and how the hub and the router stand.
class InvitePage : public Page {
public:
    /// The page follows changes to `invitation`, which must outlive it.
    explicit InvitePage(const Invitation& invitation) : invitation_(invitation) {}

    [[nodiscard]] std::string title() const override { return "Invite your friends"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    void showButtons(Gui& gui, Box strip);

    const Invitation& invitation_;
    std::string copied_; ///< What was last put on the clipboard.
};

/// The invite, or with no hub the best address.
[[nodiscard]] const std::string& wayIn(const Invitation& invitation);

} // namespace stockade::ui
