#include "client/ui/campaign/challenges.hpp"

#include "client/ui/menus/new_match_page.hpp"
#include "client/ui/widgets/theme.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {

PlayRequest requestFor(const CampaignStage& stage, Difficulty difficulty, int allies) {
    PlayRequest request{.choice = {.map = stage.map,
                                   .mode = Mode::Survival,
                                   .difficulty = difficulty,
                                   .allies = allies,
                                   .challenge = stage.name},
                        .rules = stage.rules,
                        .seed = stage.seed};
    if (!stage.mutator.empty()) request.choice.mutators = {stage.mutator};
    return request;
}

PlayRequest requestFor(const DailySeed& daily) {
    return {.choice = {.map = "generated:" + daily.land,
                       .mode = Mode::Survival,
                       .mutators = daily.mutators,
                       .challenge = "seed_of_" + daily.date()},
            .seed = daily.seed};
}

PlayRequest withPresentCompany(PlayRequest request, const MenuContext& context) {
    if (!context.playing) return request;
    request.hosting = request.withGuests = context.playing->hosting;
    request.password = context.playing->password;
    request.hub = context.playing->hub;
    return request;
}

std::vector<Answer> waysToPlay(MenuContext& context, PageStack& pages, const PlayRequest& request,
                               const std::string& title) {
    const std::vector<SavedMatchInfo> saves = context.matches.unfinished();
    const auto saved = std::ranges::find_if(saves, [&](const SavedMatchInfo& match) {
        return match.fault.empty() && match.choice.challenge == request.choice.challenge;
    });
    std::vector<Answer> answers;
    if (saved != saves.end()) {
        answers.push_back({"Continue", [&context, match = *saved] {
                               context.ask(PlayRequest{.resume = Resume::Chosen, .chosen = match});
                           }});
    }
    answers.push_back({answers.empty() ? "Begin" : "Start anew", [&context, request] { context.ask(request); }});
    answers.push_back(
        {"Host it", [&context, &pages, request, title] { pages.open<NewMatchPage>(context, request, title); }});
    return answers;
}

DailySeed todaysSeed(const MenuContext& context) {
    return seedOfDay(std::chrono::floor<std::chrono::days>(context.date()));
}

std::vector<Mutator> mutatorsNamed(const MenuContext& context, std::span<const std::string> names) {
    std::vector<Mutator> named;
    for (const std::string& name : names) {
        const auto mutator = std::ranges::find(context.mutators, name, &Mutator::name);
        if (mutator != context.mutators.end()) named.push_back(*mutator);
    }
    return named;
}

std::string titlesOf(std::span<const Mutator> mutators) {
    std::string titles;
    for (const Mutator& mutator : mutators) titles += (titles.empty() ? "" : ", ") + mutator.title;
    return titles;
}

std::string scoreFactorOf(std::span<const Mutator> mutators) {
    float factor = 1;
    for (const Mutator& mutator : mutators) factor *= mutator.score;
    return fmt::format("×{:.3g}", factor);
}

void drawNote(Canvas& canvas, Box box, std::string_view icon, std::string_view heading, std::string_view text) {
    fillBox(canvas, box, 7, ink.faded(0.08F));
    box = inset(box, 10, 4);
    canvas.sprite(icon, cutLeft(box, 32, spacing));
    label(canvas, heading, cutTop(box, heightOf(box) / 2), boldText.sized(15));
    label(canvas, text, box, smallText.in(ink));
}

void drawMutatorNote(Canvas& canvas, Box box, const Mutator& mutator) {
    drawNote(canvas, box, "icon.mutator", fmt::format("{}: score {}", mutator.title, scoreFactorOf({&mutator, 1})),
             mutator.about);
}

} // namespace stockade::ui
