#include "client/ui/campaign/daily_page.hpp"

#include "client/ui/campaign/challenges.hpp"
#include "client/ui/widgets/widgets.hpp"

#include <fmt/core.h>

#include <array>

namespace stockade::ui {
namespace {

constexpr int daysShown = 7;

void drawDay(Canvas& canvas, Box box, const DailySeed& daily, const PlayerProgress& progress, bool today) {
    constexpr std::array<std::string_view, 7> weekdays{"Sun", "Mon", "Tue", "Wed", "Thu", "Fri", "Sat"};
    const auto record = progress.days.find(daily.seed);
    const bool played = record != progress.days.end();
    fillBox(canvas, box, 7, today ? gold.faded(0.45F) : ink.faded(0.08F));
    box = inset(box, 4, 5);
    label(canvas, today ? "Today" : weekdays[std::chrono::weekday(daily.day).c_encoding()], cutTop(box, 20, 2),
          smallText.in(ink), Align::Centre);
    canvas.sprite("icon.land_" + daily.land, cutTop(box, 30, 2), white.faded(played || today ? 1 : 0.35F));
    label(canvas, played ? std::to_string(record->second.score) : "–", cutTop(box, 22), boldText, Align::Centre);
    if (!played) return;
    const int nights = record->second.nightsCleared;
    label(canvas, fmt::format("{} night{}", nights, nights == 1 ? "" : "s"), box, smallText.sized(13), Align::Centre);
}

} // namespace

void DailyPage::show(Gui& gui, PageStack& pages) {
    Canvas& canvas = gui.canvas;
    const DailySeed daily = todaysSeed(context_);
    const std::vector<Mutator> mutators = mutatorsNamed(context_, daily.mutators);
    Box space = drawSheet(canvas, {720, 440 + 54 * static_cast<float>(mutators.size())}, title());
    const Box buttons = cutBottom(space, buttonHeight, spacing);
    const auto left =
        std::chrono::ceil<std::chrono::minutes>(daily.day + std::chrono::days(1) - context_.date()).count();

    label(canvas, daily.date(), cutTop(space, 30), headingText, Align::Centre);
    label(canvas, fmt::format("Everyone gets the same match today. The next is in {} h {} min.", left / 60, left % 60),
          cutTop(space, 22, spacing), smallText, Align::Centre);
    drawNote(canvas, cutTop(space, 48, 6), "icon.land_" + daily.land, "A new map of the " + daily.land,
             "Survival on normal. Play as often as you like: your best score is kept.");
    for (const Mutator& mutator : mutators) drawMutatorNote(canvas, cutTop(space, 48, 6), mutator);
    cutTop(space, 4);
    drawHeading(canvas, "Your best scores", space);
    const Box week = cutTop(space, 106);
    for (int day = 0; day < daysShown; ++day) {
        const int daysAgo = daysShown - 1 - day;
        drawDay(canvas, columnOf(week, day, daysShown, 6), seedOfDay(daily.day - std::chrono::days(daysAgo)),
                context_.profile.progress, daysAgo == 0);
    }

    std::vector<Answer> answers = waysToPlay(context_, pages, requestFor(daily), "Seed of " + daily.date());
    answers.push_back({"Back", [this] { close(); }});
    answerRow(gui, buttons, answers);
    if (gui.back()) close();
}

} // namespace stockade::ui
