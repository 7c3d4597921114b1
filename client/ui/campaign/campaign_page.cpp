#include "client/ui/campaign/campaign_page.hpp"

#include "client/ui/campaign/challenges.hpp"
#include "client/ui/campaign/stage_page.hpp"
#include "client/ui/widgets/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace stockade::ui {
namespace {

Vec2 placeOf(const CampaignStage& stage, const MapOverview& country, Box area) {
    const float cell = widthOf(area) / static_cast<float>(country.width());
    return area.min + Vec2{static_cast<float>(stage.place.x) + 0.5F, static_cast<float>(stage.place.y) + 0.5F} * cell;
}

/// A leg of the road, as a bow of dashes. One that has been travelled is in red ink.
void drawLeg(Canvas& canvas, Vec2 from, Vec2 to, float bow, bool travelled) {
    const Vec2 bend = lerp(from, to, 0.5F) + perpendicular(to - from) * bow;
    const auto at = [&](float share) { return lerp(lerp(from, bend, share), lerp(bend, to, share), share); };
    const int dashes = std::max(1, static_cast<int>(distance(from, to) / 12));
    for (int dash = 0; dash < dashes; ++dash) {
        const Vec2 start = at(static_cast<float>(dash) / static_cast<float>(dashes));
        const Vec2 end = at((static_cast<float>(dash) + 0.6F) / static_cast<float>(dashes));
        strokeLine(canvas, start, end, travelled ? 6.5F : 5, cream.faded(0.75F));
        strokeLine(canvas, start, end, travelled ? 3.5F : 2, travelled ? redInk : faintInk);
    }
}

/// One for easy, two for normal and three for hard.
void drawStars(Canvas& canvas, Vec2 centre, Difficulty hardest) {
    const int stars = static_cast<int>(hardest) + 1;
    for (int star = 0; star < stars; ++star) {
        canvas.sprite("icon.star", Box::around(centre + Vec2{6.5F * static_cast<float>(2 * star - stars + 1), 0}, 8),
                      gold);
    }
}

float radiusOf(const CampaignStage& stage) { return stage.boss.empty() ? 17 : 25; }

void drawMedal(Canvas& canvas, Vec2 centre, const CampaignStage& stage, const MenuContext& context, bool chosen) {
    const PlayerProgress& progress = context.profile.progress;
    const auto record = progress.stages.find(stage.name);
    const bool won = record != progress.stages.end();
    const bool open = context.campaign.isOpen(stage, progress);
    const float radius = radiusOf(stage) + (chosen ? 3.0F : 0);
    const Colour metal = won ? gold : open ? blood : Colour::of(0xB5A58A);
    fillDisc(canvas, centre + Vec2{0, 2}, radius, {black.faded(0.4F), 5});
    if (chosen) fillDisc(canvas, centre, radius + 4, {white, 7});
    fillDisc(canvas, centre, radius, bark);
    fillDisc(canvas, centre, radius - 2.5F, {metal.mixed(white, 0.35F), metal.mixed(black, 0.15F)});
    const Box face = Box::around(centre, radius - 5);
    if (!stage.boss.empty()) {
        canvas.sprite(stage.boss, face, open ? white : black.faded(0.7F));
    } else if (open) {
        label(canvas, std::to_string(context.campaign.numberOf(stage)), Box::around(centre, radius),
              {17, cream, Face::Title, true}, Align::Centre);
    } else {
        canvas.sprite("icon.lock", face.grown(-2));
    }
    if (won) drawStars(canvas, centre + Vec2{0, radius + 1}, record->second.hardest);
}

void describeStage(Canvas& canvas, Box space, const CampaignStage& stage, const MenuContext& context) {
    const PlayerProgress& progress = context.profile.progress;
    const int number = context.campaign.numberOf(stage);
    canvas.sprite("icon.land_" + stage.land, inset(cutLeft(space, 60, 14), 0, 8));
    Box heading = cutTop(space, 30);
    const auto record = progress.stages.find(stage.name);
    if (record != progress.stages.end()) {
        label(canvas, fmt::format("Won on {} · best {}", nameOf(record->second.hardest), record->second.score),
              cutRight(heading, 230), boldText.sized(14).in(greenInk.mixed(ink, 0.3F)), Align::Right);
    }
    label(canvas, fmt::format("{}. {}", number, stage.title), heading, headingText);
    const std::string mutator = titlesOf(mutatorsNamed(context, {&stage.mutator, 1}));
    label(canvas,
          fmt::format("{} · {} nights{}{}", titled(stage.land), stage.nights,
                      mutator.empty() ? "" : " · opens the mutator ", mutator),
          cutTop(space, 22), smallText);
    const bool open = context.campaign.isOpen(stage, progress);
    label(canvas, open ? stage.twist : fmt::format("Win stage {} to travel here.", number - 1), cutTop(space, 24),
          bodyText.sized(15).in(open ? ink : redInk));
}

} // namespace

CampaignPage::CampaignPage(MenuContext& context) : context_(context) {
    const CampaignStage* next = context.campaign.next(context.profile.progress);
    chosen_ = context.campaign.numberOf(next != nullptr ? *next : context.campaign.stages.back()) - 1;
}

/// Left and right follow the road, however it winds. Up and down move between it and the Back button.
void CampaignPage::steer(Gui& gui) {
    const int back = static_cast<int>(context_.campaign.stages.size());
    int& widget = gui.focus.widget;
    if (!std::exchange(shown_, true)) widget = chosen_;
    const int before = widget;
    if (const int step = gui.takeSideways(); step != 0) widget = std::clamp(chosen_ + step, 0, back - 1);
    if (gui.take(Command::Up) || gui.take(Command::Down)) widget = widget == back ? chosen_ : back;
    if (widget != before) gui.feedback.sound = InterfaceSound::Move;
}

void CampaignPage::show(Gui& gui, PageStack& pages) {
    Canvas& canvas = gui.canvas;
    const Campaign& campaign = context_.campaign;
    const std::vector<CampaignStage>& stages = campaign.stages;
    const PlayerProgress& progress = context_.profile.progress;
    Box space = drawSheet(canvas, roomySheet(canvas), title());
    Box footer = cutBottom(space, buttonHeight, 4);
    const Box about = cutBottom(space, 78, 8);
    steer(gui);

    const Box area = country_.draw(canvas, campaign.country, space);
    const auto place = [&](std::size_t row) { return placeOf(stages[row], campaign.country, area); };
    for (std::size_t row = 1; row < stages.size(); ++row) {
        drawLeg(canvas, place(row - 1), place(row), row % 2 == 0 ? -0.16F : 0.16F,
                progress.stages.contains(stages[row - 1].name));
    }
    for (std::size_t row = 0; row < stages.size(); ++row) {
        const Interaction interaction = gui.interact(Box::around(place(row), radiusOf(stages[row]) + 4));
        if (interaction.focused) chosen_ = static_cast<int>(row);
        drawMedal(canvas, place(row), stages[row], context_, interaction.focused);
        if (!interaction.activated) continue;
        const bool open = campaign.isOpen(stages[row], progress);
        gui.feedback.sound = open ? InterfaceSound::Page : InterfaceSound::Back;
        if (open) pages.open<StagePage>(context_, stages[row], StagePage::Company::Open);
    }
    describeStage(canvas, {{area.min.x, about.min.y}, {area.max.x, about.max.y}}, stages[chosen_], context_);

    const auto won =
        std::ranges::count_if(stages, [&](const CampaignStage& stage) { return progress.stages.contains(stage.name); });
    label(canvas, fmt::format("{} of {} stages won", won, stages.size()), footer, smallText);
    if (backButton(gui, footer)) close();
}

} // namespace stockade::ui
