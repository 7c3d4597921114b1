#pragma once

#include "client/ui/menus/key_table.hpp"
#include "client/ui/menus/menu_context.hpp"
#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

/// Changes the profile's preferences. All but the display mode take effect at once.
class SettingsPage : public Page {
public:
    explicit SettingsPage(MenuContext& context)
        : context_(context), display_(context.profile.preferences.display),
          interfaceSize_(context.profile.preferences.interfaceSize) {}

    [[nodiscard]] std::string title() const override;
    void show(Gui& gui, PageStack& pages) override;

private:
    void showPlay(Gui& gui, Box space);
    void showDisplay(Gui& gui, Box space, PageStack& pages);
    void chooseResolution(Gui& gui, Box box);
    void applyDisplay(PageStack& pages);
    void showSound(Gui& gui, Box space);
    void showStorage(Gui& gui, Box space);

    MenuContext& context_;
    int tab_ = 0;
    DisplayChoice display_;                     ///< Not yet applied.
    int interfaceSize_;                         ///< Applied when the pointer lets go.
    std::optional<std::uintmax_t> replayBytes_; ///< Counted when first shown.
    KeyTable keys_;
};

} // namespace stockade::ui
