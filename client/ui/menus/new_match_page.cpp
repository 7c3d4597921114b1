#include "client/ui/menus/new_match_page.hpp"

#include "client/ui/campaign/challenges.hpp"
#include "client/ui/menus/saved_matches_page.hpp"
#include "client/ui/widgets/dialog.hpp"
#include "client/ui/widgets/text_field.hpp"
#include "client/ui/widgets/widgets.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <utility>

namespace stockade::ui {
namespace {

constexpr int maxAllies = 7;

struct ModeBlurb {
    std::string_view firstMap;
    std::string_view about;
};

/// In the order of Mode.
constexpr std::array<ModeBlurb, 3> modeBlurbs{{
    {"greenvale", "Build by day and fight by night. Keep the town centre standing for ten nights."},
    {"village", "No waves and no end. Hunt the monsters that roam the map, and learn how they think."},
    {"arena", "Players against each other, with monsters in between. The first to the score limit wins."},
}};

} // namespace

NewMatchPage::NewMatchPage(MenuContext& context, bool hosting)
    : context_(context), hosting_(hosting), mode_(context.profile.progress.lastMatch.mode.value_or(Mode::Survival)),
      map_(context.profile.progress.lastMatch.map),
      difficulty_(static_cast<int>(context.profile.progress.lastMatch.difficulty)),
      allies_(std::min(context.profile.progress.lastMatch.allies, maxAllies)),
      port_(std::to_string(context.profile.preferences.hostPort)), hub_(context.hub()) {}

NewMatchPage::NewMatchPage(MenuContext& context, PlayRequest challenge, std::string challengeTitle)
    : NewMatchPage(context, true) {
    challenge_ = std::move(challenge);
    challengeTitle_ = std::move(challengeTitle);
}

/// The maps to offer: the mode's default, then those made for it, then the others on which it can be played.
std::vector<const MapListing*> NewMatchPage::mapsForMode() const {
    std::vector<const MapListing*> maps;
    for (const MapListing& map : context_.maps()) {
        if (map.defensible || !featuresOf(mode_).nights) maps.push_back(&map);
    }
    std::ranges::stable_sort(maps, {}, [this](const MapListing* map) {
        return std::pair(map->name != modeBlurbs[rowOf(mode_)].firstMap, map->mode != mode_);
    });
    return maps;
}

const MapListing* NewMatchPage::chooseMap(Gui& gui, Box box) {
    std::vector<const MapListing*> maps = mapsForMode();
    const auto isChosen = [this](const MapListing* map) { return map->argument == map_; };
    if (!map_.empty() && std::ranges::none_of(maps, isChosen)) maps.insert(maps.begin(), nullptr);
    std::vector<std::string> names;
    int chosen = 0;
    for (const MapListing* map : maps) {
        if (map != nullptr && isChosen(map)) chosen = static_cast<int>(names.size());
        names.push_back(titled(map != nullptr ? map->name : pathText(std::filesystem::path(map_).stem())));
    }
    if (chooser(gui, box, "Map", names, chosen) && maps[chosen] != nullptr) map_ = maps[chosen]->argument;
    return maps.empty() ? nullptr : maps[chosen];
}

void NewMatchPage::chooseChallenge(Gui& gui, Box& space) {
    chooser(gui, cutTop(space, rowHeight), "Difficulty", std::array<std::string, 3>{"Easy", "Normal", "Hard"},
            difficulty_);
    std::vector<std::string> counts{"None"};
    for (int count = 1; count <= maxAllies; ++count) counts.push_back(std::to_string(count));
    chooser(gui, cutTop(space, rowHeight), featuresOf(mode_).rivals ? "Rivals" : "Allies", counts, allies_);
    if (!featuresOf(mode_).nights) return;
    std::vector<std::string> nights{"Night 1"};
    const int cleared = std::min(context_.profile.progress.nightsCleared, 99);
    for (int night = 2; night <= cleared; ++night) nights.push_back(fmt::format("Night {}", night));
    chooser(gui, cutTop(space, rowHeight), "Start from", nights, nightsSkipped_);
}

bool NewMatchPage::chooseAccess(Gui& gui, Box& space) {
    Preferences& chosen = context_.profile.preferences;
    int reach = chosen.hostLocally ? 1 : 0;
    chooser(gui, cutTop(space, rowHeight), "Open to", std::array<std::string, 2>{"The network", "This computer"},
            reach);
    chosen.hostLocally = reach == 1;
    bool entered = textField(gui, cutTop(space, rowHeight), "Password", password_, {.placeholder = "None"});
    entered = textField(gui, cutTop(space, rowHeight), "UDP port", port_, {.maxCharacters = 5}) || entered;
    if (chosen.hostLocally) return entered;
    entered =
        textField(gui, cutTop(space, rowHeight), "Hub", hub_, {.placeholder = "None", .maxCharacters = 300}) || entered;
    tickBox(gui, cutTop(space, 30), "List the match publicly on the hub", chosen.hostPublicly);
    tickBox(gui, cutTop(space, 30), "Ask my router to open the port (UPnP)", chosen.hostUpnp);
    return entered;
}

std::string NewMatchPage::aboutAccess() const {
    const Preferences& chosen = context_.profile.preferences;
    if (chosen.hostLocally) return "Only other windows on this computer can join.";
    if (hub_.empty()) {
        return fmt::format("Friends on your network find the match under Join. For others, name a hub to get an invite "
                           "that works from anywhere, or {} UDP port {} on your router.",
                           chosen.hostUpnp ? "let UPnP open" : "forward", port_);
    }
    return fmt::format("The hub gives you an invite that works from anywhere, with no change to your router. {}",
                       !chosen.hostPublicly ? "The match is not in its public list."
                       : password_.empty()  ? "Anyone can also join from its list."
                                            : "Anyone can see the match in its list, but needs the password.");
}

void NewMatchPage::takeAccess(PlayRequest& request) {
    Preferences& chosen = context_.profile.preferences;
    std::uint16_t port = 0;
    const char* end = port_.data() + port_.size();
    if (std::from_chars(port_.data(), end, port).ptr != end || port == 0) {
        throw BadInput("the port must be a number from 1 to 65535");
    }
    chosen.hostPort = port;
    request.hosting = true;
    request.password = password_;
    if (chosen.hostLocally) return;
    request.hub = context_.chooseHub(hub_);
    if (chosen.hostPublicly && !request.hub) {
        throw BadInput("only a hub can list the match. Type a hub's address, or take the tick off the listing");
    }
}

void NewMatchPage::ask(PlayRequest request, PageStack& pages) {
    try {
        if (hosting_) takeAccess(request);
    } catch (const BadInput& fault) {
        return pages.open<Dialog>(Question{"Cannot host", asSentence(fault.what())});
    }
    context_.ask(std::move(request));
}

void NewMatchPage::start(const MapListing* map, PageStack& pages) {
    const MatchOptions choice{.map = map != nullptr ? map->argument : map_,
                              .mode = mode_,
                              .difficulty = static_cast<Difficulty>(difficulty_),
                              .allies = allies_,
                              .startNight = featuresOf(mode_).nights ? nightsSkipped_ + 1 : 1,
                              .mutators = featuresOf(mode_).nights ? mutators_ : std::vector<std::string>()};
    context_.profile.progress.lastMatch = choice;
    ask({.choice = choice}, pages);
}

void NewMatchPage::showChallenge(Gui& gui, PageStack& pages) {
    Box space = drawSheet(gui.canvas, {640, 480}, title());
    const Box buttons = cutBottom(space, buttonHeight, spacing);
    Box access = inset(cutBottom(space, 4 * smallText.lineHeight()), 12, 0);
    drawHeading(gui.canvas, challengeTitle_, space);
    if (!shown_) gui.focus.widget = -1;
    const bool entered = chooseAccess(gui, space);
    paragraph(gui.canvas, aboutAccess(), access, smallText);

    std::vector<Answer> answers{{"Start", [&] { ask(*challenge_, pages); }}, {"Back", [this] { close(); }}};
    const std::optional<SavedMatchInfo> saved = context_.matches.hosted();
    if (saved && saved->choice.challenge == challenge_->choice.challenge) {
        answers.front().text = "Start anew";
        answers.insert(answers.begin(),
                       {"Continue", [&] { ask({.resume = Resume::Chosen, .chosen = *saved}, pages); }});
    }
    if (!std::exchange(shown_, true)) gui.focus.widget = gui.nextWidget();
    answerRow(gui, buttons, answers);
    if (entered) answers.front().chosen();
    if (gui.back()) close();
}

void NewMatchPage::show(Gui& gui, PageStack& pages) {
    if (challenge_) return showChallenge(gui, pages);
    Canvas& canvas = gui.canvas;
    Box space = drawSheet(canvas, {780, hosting_ ? 590.0F : 460.0F}, title());
    const Box buttons = cutBottom(space, buttonHeight, spacing);
    Box access = hosting_ ? inset(cutBottom(space, 3 * smallText.lineHeight()), 12, 0) : Box{};
    Box side = cutRight(space, 260, 20);

    if (!shown_) gui.focus.widget = -1; // The focus starts on Start, whose index is known only below.
    int mode = static_cast<int>(mode_);
    if (chooser(gui, cutTop(space, rowHeight), "Mode", std::array<std::string, 3>{"Survival", "Hunt", "Versus"},
                mode)) {
        mode_ = static_cast<Mode>(mode);
        map_.clear();
    }
    const MapListing* map = chooseMap(gui, cutTop(space, rowHeight));
    chooseChallenge(gui, space);
    const bool entered = hosting_ && chooseAccess(gui, space);

    const Box frame = cutTop(side, hosting_ ? 220 : 250, spacing);
    if (map != nullptr) preview_.draw(canvas, map->overview, frame);
    paragraph(canvas, modeBlurbs[rowOf(mode_)].about, side, smallText.in(ink));
    cutTop(side, spacing);
    space = inset(space, 12, 0);
    cutTop(space, spacing);
    if (hosting_) {
        paragraph(canvas, aboutAccess(), access, smallText);
    } else if (featuresOf(mode_).nights) {
        paragraph(canvas, "You can start from any night that you have cleared.", space, smallText);
        if (!mutators_.empty())
            paragraph(canvas, "With " + titlesOf(mutatorsNamed(context_, mutators_)), space, smallText.in(redInk));
    }

    const std::optional<SavedMatchInfo> saved = hosting_ ? context_.matches.hosted() : std::nullopt;
    std::vector<std::string_view> choices{"Start", "Back"};
    if (saved) {
        choices = {"Start anew", "Continue", "Back"};
        paragraph(canvas, fmt::format("Your last hosted match can be continued: {}.", headingOf(*saved)), side,
                  smallText.in(redInk));
    }
    const bool mutated = featuresOf(mode_).nights && !context_.mutators.empty();
    const std::string mutators =
        mutators_.empty() ? "Mutators" : "Mutators " + scoreFactorOf(mutatorsNamed(context_, mutators_));
    if (mutated) choices.insert(choices.end() - 1, mutators);
    const int firstButton = gui.nextWidget();
    if (!std::exchange(shown_, true)) gui.focus.widget = firstButton;
    const auto pressed = buttonRow(gui, buttons, choices);
    if (pressed == 0U || (entered && !saved)) start(map, pages);
    if (saved && entered) gui.focus.widget = firstButton + 1;
    if (saved && pressed == 1U) ask({.resume = Resume::Chosen, .chosen = *saved}, pages);
    if (pressed && choices[*pressed] == mutators) pages.open<MutatorsPage>(context_, mutators_);
    if (pressed == choices.size() - 1 || gui.back()) close();
}

} // namespace stockade::ui
