#pragma once

#include "client/ui/widgets/page.hpp"

namespace stockade::ui {

class CreditsPage : public Page {
public:
    [[nodiscard]] std::string title() const override { return "Credits"; }
    void show(Gui& gui, PageStack& pages) override;
};

} // namespace stockade::ui
