#pragma once

#include "client/ui/menus/menu_context.hpp"
#include "client/ui/servers/server_table.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// An invite or an address to type or paste, and a table of servers: favourite, recent, nearby and the hub's.
class JoinPage : public Page {
public:
    explicit JoinPage(MenuContext& context);

    [[nodiscard]] std::string title() const override { return "Join a match"; }
    void show(Gui& gui, PageStack& pages) override;

private:
    void showAddress(Gui& gui, Box box, PageStack& pages);
    void showOptions(Gui& gui, Box box);
    void joinTyped(PageStack& pages);
    /// Reads the list of the hub that is in the text box.
    void takeHub();
    void toggleFavourite(const ServerListing& server, PageStack& pages);
    [[nodiscard]] std::string hubNote(const ServerDirectory& directory) const;

    MenuContext& context_;
    std::string address_;
    std::string hub_;
    bool hubEdited_ = false;
    std::string hubFault_; ///< Why `hub_` is no address.
    bool spectate_ = false;
    ServerSearch search_;
    ServerTable table_;
};

} // namespace stockade::ui
