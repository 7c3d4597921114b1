#include "tests/client/ui/ui_harness.hpp"

#include "client/ui/menus/title_page.hpp"
#include "client/ui/widgets/text.hpp"
#include "server/content/rules_file.hpp"
#include "server/sim/rules/rulebook.hpp"

#include <algorithm>

namespace stockade::ui {

void NotingCanvas::text(std::string_view text, Vec2 start, TextStyle style) {
    if (text.find_first_not_of(' ') == std::string_view::npos) return;
    const Vec2 half{0, style.size * 0.4F};
    lines.push_back({std::string(text), {start - half, start + half + Vec2{width(text, style), 0}}, style.size});
}

float NotingCanvas::width(std::string_view text, TextStyle style) {
    float letters = 0;
    for (std::size_t at = 0; at < text.size(); at = characterAfter(text, at)) ++letters;
    return letters * style.size * (style.face == Face::Plain ? 0.52F : 0.6F);
}

PosedMatch::PosedMatch()
    : rules(loadRules()->rules),
      standing{.mode = Mode::Survival, .night = 1, .lastNight = 10, .phaseEnds = Tick{3600}, .wood = 100},
      own({.id = join("Ada").id,
           .motion = {.position = focus()},
           .abilities = startingAbilities(rules),
           .health = 100}),
      greeting{.serverName = "Ada's village", .mapName = "greenvale"} {}

void PosedMatch::place(std::string_view kind, Vec2 offset) {
    units.push_back({.position = focus() + offset, .kind = rules.kindNamed(kind).value()});
}

RosterEntry& PosedMatch::join(std::string name) {
    roster.push_back({.id = static_cast<PlayerId>(roster.size()), .name = std::move(name), .position = focus()});
    return roster.back();
}

std::optional<Scene> PosedMatch::scene() const {
    return Scene{Tick{}, rules, grid, standing, density, structures, units, roster, {}, own ? &*own : nullptr};
}

Desk::Desk()
    : maps{{"arena", "arena", Mode::Versus, false}, {"greenvale", "greenvale", Mode::Survival, true}},
      lobby{.profile = profile,
            .matches = shelf,
            .ask = [this](Wish wish) { wishes.push_back(std::move(wish)); },
            .maps = [this]() -> const std::vector<MapListing>& { return maps; },
            .servers = [this] { return servers; },
            .resolutions = {{1920, 1080}, {800, 600}},
            .loginName = "Ada"} {
    menu.open<TitlePage>(lobby);
    wait(0);
}

void Desk::enter(bool live, std::optional<Invitation> invitation) {
    screen.emplace(lobby, MatchView{.profile = profile,
                                    .send = [this](const ClientMessage& message) { sent.push_back(message); },
                                    .invitation = std::move(invitation),
                                    .live = live,
                                    .alone = alone});
    wait(0);
}

void Desk::perform(Gesture gesture) {
    gesture.pointer = rest_.pointer;
    gesture.dragging = rest_.dragging;
    if (screen) {
        screen->refresh(match, {}, 0, feedback_); // The test may have changed the match.
        screen->handle(canvas, gesture, feedback_);
    } else {
        menu.show(canvas, gesture, feedback_);
    }
    wait(0.016F);
}

void Desk::wait(float seconds) {
    canvas.lines.clear();
    canvas.sprites.clear();
    rest_.seconds = seconds;
    if (!screen) return menu.show(canvas, rest_, feedback_);
    screen->refresh(match, match.takeEvents(), seconds, feedback_);
    input = screen->steer(hands, seconds);
    screen->draw(canvas, rest_, Box::around(match.focus(), canvas.size / 2), warning, feedback_);
}

void Desk::tap(std::string_view keys) {
    const std::size_t comma = keys.find(',');
    perform({.key = keyNamed(keys.substr(0, comma)).value()});
    if (comma != std::string_view::npos) tap(keys.substr(comma + 1));
}

void Desk::hold(Key key) {
    hands.held.set(rowOf(key));
    perform({.key = key});
}

void Desk::release(Key key) {
    hands.held.reset(rowOf(key));
    wait(0.016F);
}

void Desk::type(std::string text) { perform({.text = std::move(text)}); }

void Desk::pointAt(Vec2 place, bool dragging) {
    rest_.pointer = place;
    rest_.dragging = dragging;
    perform({.pointed = true});
}

void Desk::click(std::string_view text) { click(boxOf(text).centre()); }

void Desk::click(Vec2 place) {
    pointAt(place);
    rest_.dragging = true;
    tap("Left Click");
}

std::string Desk::title() const {
    const Page* page = screen ? screen->pages.top() : menu.top();
    return page != nullptr ? page->title() : "Playing";
}

bool Desk::shows(std::string_view text) const {
    return std::ranges::any_of(canvas.lines,
                               [&](const auto& line) { return line.text.find(text) != std::string::npos; });
}

Box Desk::boxOf(std::string_view text) const {
    for (const NotingCanvas::Line& line : canvas.lines) {
        if (line.text.find(text) != std::string::npos) return line.box;
    }
    throw std::runtime_error(title() + " does not show " + std::string(text));
}

} // namespace stockade::ui
