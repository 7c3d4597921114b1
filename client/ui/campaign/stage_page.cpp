#include "client/ui/campaign/stage_page.hpp"

#include "client/ui/campaign/challenges.hpp"
#include "client/ui/widgets/dialog.hpp"
#include "client/ui/widgets/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <utility>

namespace stockade::ui {
namespace {

constexpr int maxStageAllies = 3;
constexpr float noteHeight = 48;

/// A picture on the left, and the words beside it, in the largest letters that fit.
void drawEntry(Canvas& canvas, Box space, std::string_view sprite, std::string_view text) {
    Box margin = cutLeft(space, 140, 22);
    const Box frame = fittedIn(cutTop(margin, std::min(140.0F, heightOf(margin))), {1, 1});
    fillDisc(canvas, frame.centre(), widthOf(frame) / 2, faintInk);
    fillDisc(canvas, frame.centre(), widthOf(frame) / 2 - 3, {Colour::of(0xD5DCA6), Colour::of(0x93AB68)});
    canvas.sprite(sprite, frame.grown(-widthOf(frame) / 7));
    TextStyle style = bodyText.sized(19);
    const float room = heightOf(space) - spacing * static_cast<float>(std::ranges::count(text, '\n'));
    while (style.size > 13 && paragraphHeight(canvas, text, widthOf(space), style) > room) --style.size;
    for (; !text.empty(); cutTop(space, spacing)) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        paragraph(canvas, text.substr(0, end), space, style);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
}

} // namespace

StagePage::StagePage(MenuContext& context, const CampaignStage& stage, Company company, Difficulty difficulty,
                     int allies)
    : context_(context), stage_(stage), company_(company), difficulty_(static_cast<int>(difficulty)),
      allies_(std::min(allies, maxStageAllies)) {}

void StagePage::showButtons(Gui& gui, Box strip, PageStack& pages) {
    const PlayRequest request = requestFor(stage_, static_cast<Difficulty>(difficulty_), allies_);
    std::vector<Answer> answers;
    if (company_ == Company::Present) {
        answers.push_back({"Begin", [&] { context_.ask(withPresentCompany(request, context_)); }});
    } else {
        answers = waysToPlay(context_, pages, request, stage_.title);
    }
    if (company_ == Company::Open && context_.profile.progress.stages.contains(stage_.name)) {
        answers.push_back({"Epilogue", [&] { pages.open<Dialog>(Question{stage_.title, stage_.after}); }});
    }
    answers.push_back({"Back", [this] { close(); }});
    if (!std::exchange(shown_, true)) gui.focus.widget = gui.nextWidget();
    answerRow(gui, strip, answers);
}

void StagePage::show(Gui& gui, PageStack& pages) {
    Canvas& canvas = gui.canvas;
    if (!shown_) gui.focus.widget = -1; // The focus starts on the first button, whose index is known only below.
    Box space = drawSheet(canvas, {780, 584}, title());
    const Box buttons = cutBottom(space, buttonHeight, spacing);
    Box choices = inset(cutBottom(space, 2 * rowHeight, 6), 110, 0);
    for (const Mutator& mutator : mutatorsNamed(context_, {&stage_.mutator, 1}))
        drawMutatorNote(canvas, cutBottom(space, noteHeight, 6), mutator);
    drawNote(canvas, cutBottom(space, noteHeight, 6), "icon.moon",
             fmt::format("Hold the town centre for {} nights", stage_.nights), stage_.twist);
    drawHeading(canvas,
                fmt::format("Stage {} of {}: the {}", context_.campaign.numberOf(stage_),
                            context_.campaign.stages.size(), stage_.land),
                space);
    cutTop(space, 6);
    drawEntry(canvas, space, stage_.boss.empty() ? "icon.land_" + stage_.land : stage_.boss, stage_.before);

    chooser(gui, cutTop(choices, rowHeight), "Difficulty", std::array<std::string, 3>{"Easy", "Normal", "Hard"},
            difficulty_);
    chooser(gui, cutTop(choices, rowHeight), "Allies",
            std::array<std::string, maxStageAllies + 1>{"None", "1", "2", "3"}, allies_);
    showButtons(gui, buttons, pages);
    if (gui.back()) close();
}

void drawEpilogue(Canvas& canvas, Box space, const CampaignStage& stage, const MenuContext& context) {
    space = centredIn(space, {std::min(widthOf(space), 740.0F), std::min(heightOf(space), 340.0F)});
    for (const Mutator& mutator : mutatorsNamed(context, {&stage.mutator, 1})) {
        drawNote(canvas, cutBottom(space, noteHeight, 6), "icon.mutator",
                 fmt::format("The mutator {} is open, for any new match", mutator.title),
                 fmt::format("{} Score {}.", mutator.about, scoreFactorOf({&mutator, 1})));
    }
    cutTop(space, spacing);
    drawEntry(canvas, space, context.campaign.after(stage) != nullptr ? "town_centre" : "icon.crown", stage.after);
}

} // namespace stockade::ui
