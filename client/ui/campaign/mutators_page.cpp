#include "client/ui/campaign/mutators_page.hpp"

#include "client/ui/campaign/challenges.hpp"
#include "client/ui/widgets/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr std::size_t perRow = 2;
constexpr float cardHeight = 68;

std::string howToOpen(const CampaignStage& stage, const Campaign& campaign) {
    const std::string mastery =
        stage.masteryNight > 0 ? fmt::format(",\nor survive night {} in any match", stage.masteryNight) : "";
    return fmt::format("Win stage {} of the campaign{}.", campaign.numberOf(stage), mastery);
}

/// `lock` says what opens it, and is empty if it is open.
void drawCard(Canvas& canvas, Box card, const Mutator& mutator, bool on, std::string_view lock) {
    card = inset(card, 10, 4);
    const Box mark = centredIn(cutLeft(card, 24, 8), {22, 22});
    if (lock.empty()) {
        fillBox(canvas, mark, 5, on ? greenInk : faintInk);
        fillBox(canvas, mark.grown(-2), 4, parchment);
    }
    if (on || !lock.empty()) canvas.sprite(on ? "icon.check" : "icon.lock", mark);
    Box heading = cutTop(card, 21);
    const TextStyle style = boldText.sized(15).in(lock.empty() ? ink : faintInk);
    label(canvas, scoreFactorOf({&mutator, 1}), cutRight(heading, 60), style, Align::Right);
    label(canvas, mutator.title, heading, style);
    paragraph(canvas, lock.empty() ? mutator.about : lock, card,
              smallText.sized(12.5F).in(lock.empty() ? ink : redInk));
}

} // namespace

std::vector<std::string> openMutatorsAmong(std::span<const std::string> names, const MenuContext& context) {
    std::vector<std::string> open;
    for (const Mutator& mutator : context.mutators) {
        const bool named = std::ranges::count(names, mutator.name) > 0;
        if (named && context.campaign.lockOn(mutator.name, context.profile.progress) == nullptr)
            open.push_back(mutator.name);
    }
    return open;
}

MutatorsPage::MutatorsPage(const MenuContext& context, std::vector<std::string>& chosen)
    : context_(context), chosen_(chosen), listed_(context.mutators) {
    const std::vector<CampaignStage>& stages = context.campaign.stages;
    std::ranges::stable_sort(listed_, {}, [&](const Mutator& mutator) {
        const auto stage = std::ranges::find(stages, mutator.name, &CampaignStage::mutator);
        return stage == stages.end() ? 0 : context.campaign.numberOf(*stage);
    });
}

void MutatorsPage::show(Gui& gui, PageStack& /*pages*/) {
    Canvas& canvas = gui.canvas;
    Box space = drawSheet(canvas, {790, 594}, title());
    const Box buttons = cutBottom(space, buttonHeight, 6);
    const std::string factor = scoreFactorOf(mutatorsNamed(context_, chosen_));
    label(canvas, chosen_.empty() ? "Mutators trade difficulty for score." : "Your score will be " + factor,
          cutBottom(space, 30, 4), headingText.sized(18), Align::Centre);

    const ScrollingRows rows(gui, space, (listed_.size() + perRow - 1) / perRow, cardHeight, perRow);
    for (std::size_t index = 0; index < listed_.size(); ++index) {
        const Mutator& mutator = listed_[index];
        const Box card = inset(columnOf(rows.box(index / perRow), index % perRow, perRow, 6), 0, 2);
        const bool visible = rows.visible(index / perRow);
        const CampaignStage* lock = context_.campaign.lockOn(mutator.name, context_.profile.progress);
        const bool on = std::ranges::count(chosen_, mutator.name) > 0;
        if (visible) fillBox(canvas, card, 7, on ? leaf.faded(0.3F) : ink.faded(0.07F));
        if (listRow(gui, card, visible).activated) {
            gui.feedback.sound = lock == nullptr ? InterfaceSound::Confirm : InterfaceSound::Back;
            if (std::erase(chosen_, mutator.name) == 0) chosen_.push_back(mutator.name);
            chosen_ = openMutatorsAmong(chosen_, context_);
        }
        if (visible) drawCard(canvas, card, mutator, on, lock != nullptr ? howToOpen(*lock, context_.campaign) : "");
    }
    const auto pressed = buttonRow(gui, buttons, std::array<std::string_view, 2>{"Done", "Clear all"});
    if (pressed == 1U) chosen_.clear();
    if (pressed == 0U || gui.back()) close();
}

} // namespace stockade::ui
