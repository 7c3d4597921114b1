#pragma once

#include "client/ui/menus/menu_context.hpp"
#include "client/ui/widgets/page.hpp"

// The two cards beside the main menu. Each is shown straight after the button that it is level with, so that left and
// right move between the two. Neither is shown if the campaign could not be read.
namespace stockade::ui {

void showCampaignCard(Gui& gui, Box beside, MenuContext& context, PageStack& pages);
void showDailyCard(Gui& gui, Box beside, MenuContext& context, PageStack& pages);

} // namespace stockade::ui
