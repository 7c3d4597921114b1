#include "client/ui/campaign/title_cards.hpp"

#include "client/ui/campaign/campaign_page.hpp"
#include "client/ui/campaign/challenges.hpp"
#include "client/ui/campaign/daily_page.hpp"
#include "client/ui/widgets/widgets.hpp"

#include <fmt/core.h>

namespace stockade::ui {
namespace {

struct TitleCard {
    std::string_view icon;
    std::string_view title;
    std::string upper;
    std::string lower;
};

/// True when pressed.
bool showCard(Gui& gui, Box beside, const TitleCard& card) {
    Canvas& canvas = gui.canvas;
    constexpr Vec2 half{160, 49};
    Box box = Box::around({beside.max.x + 56 + half.x, beside.centre().y}, half);
    const Interaction interaction = gui.interact(box);
    drawShadow(canvas, box, 6);
    drawPlank(canvas, box, interaction.focused);
    drawParchment(canvas, box.grown(-7));
    box = inset(box, 18, 14);
    canvas.sprite(card.icon, cutLeft(box, 48, 12));
    label(canvas, card.title, cutTop(box, 30), headingText.in(interaction.focused ? redInk : ink));
    label(canvas, card.upper, cutTop(box, 20), smallText.in(ink));
    label(canvas, card.lower, box, smallText);
    if (interaction.activated) gui.feedback.sound = InterfaceSound::Confirm;
    return interaction.activated;
}

} // namespace

void showCampaignCard(Gui& gui, Box beside, MenuContext& context, PageStack& pages) {
    const Campaign& campaign = context.campaign;
    if (campaign.stages.empty()) return;
    TitleCard card{"icon.crown", "Campaign", "Every stage is won"};
    if (const CampaignStage* next = campaign.next(context.profile.progress)) {
        card.upper = next->title;
        card.lower = fmt::format("Stage {} of {}", campaign.numberOf(*next), campaign.stages.size());
    }
    if (showCard(gui, beside, card)) pages.open<CampaignPage>(context);
}

void showDailyCard(Gui& gui, Box beside, MenuContext& context, PageStack& pages) {
    if (context.campaign.stages.empty()) return;
    const DailySeed daily = todaysSeed(context);
    const std::map<int, DayRecord>& days = context.profile.progress.days;
    const TitleCard card{"icon.calendar", "Seed of the day", titlesOf(mutatorsNamed(context, daily.mutators)),
                         fmt::format("{} · {}", titled(daily.land),
                                     days.contains(daily.seed)
                                         ? fmt::format("your best is {}", days.at(daily.seed).score)
                                         : "not played yet")};
    if (showCard(gui, beside, card)) pages.open<DailyPage>(context);
}

} // namespace stockade::ui
