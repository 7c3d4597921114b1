#include "tests/client/ui/ui_harness.hpp"

#include "client/ui/menus/title_page.hpp"
#include "server/content/mutators.hpp"
#include "server/content/rules_file.hpp"
#include "server/sim/rules/rulebook.hpp"
#include "shared/net/secure/handshake.hpp"
#include "shared/os/folders.hpp"
#include "shared/text/graphemes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace stockade::ui {

void RecordingCanvas::polygon(std::span<const Vec2> corners, Paint /*paint*/) {
    const auto [left, right] = std::ranges::minmax(corners, {}, &Vec2::x);
    const auto [top, bottom] = std::ranges::minmax(corners, {}, &Vec2::y);
    shapes.push_back({{left.x, top.y}, {right.x, bottom.y}});
}

void RecordingCanvas::text(std::string_view text, Vec2 start, TextStyle style) {
    if (text.find_first_not_of(' ') == std::string_view::npos) return;
    const Vec2 half{0, style.size * 0.4F};
    lines.push_back({std::string(text), {start - half, start + half + Vec2{width(text, style), 0}}, style.size});
}

float RecordingCanvas::width(std::string_view text, TextStyle style) {
    const auto letters = static_cast<float>(graphemesIn(text));
    return letters * style.size * (style.face == Face::Plain ? 0.52F : 0.6F);
}

FakeFeed::FakeFeed()
    : rules(loadRules()->rules),
      standing{.mode = Mode::Survival, .night = 1, .lastNight = 10, .phaseEnds = Tick{3600}, .wood = 100},
      own({.id = join("Ada").id,
           .motion = {.position = focus()},
           .abilities = startingAbilities(rules),
           .health = 100}),
      greeting{.serverName = "Ada's village", .mapName = "greenvale"} {}

UnitSighting& FakeFeed::place(std::string_view kind, Vec2 offset) {
    units.push_back({.position = focus() + offset, .kind = rules.kindNamed(kind).value()});
    return units.back();
}

StructureSighting& FakeFeed::raise(std::string_view kind, Tile offset) {
    const KindId id = rules.kindNamed(kind).value();
    structures.push_back({.kind = id, .corner = tileAt(focus()) + offset});
    grid.setObstacle(Footprint{structures.back().corner, rules[id].side}, rules[id].obstacle);
    return structures.back();
}

void FakeFeed::settle() {
    raise("town_centre", {-1, 5});
    standing.forecast = {{centreOf(Tile{30, 1})}, {rules.kindNamed("swarmling").value()}, {18}, "A flood"};
    for (const char* trade : {"lumberjack", "quarrier", "mason", "guard"})
        standing.trades.push_back({rules.kindNamed(trade).value()});
    standing.trades.front().working = 5;
}

RosterEntry& FakeFeed::join(std::string name) {
    roster.push_back({.id = static_cast<PlayerId>(roster.size()), .name = std::move(name), .position = focus()});
    return roster.back();
}

void FakeFeed::giveRoles(std::string_view first) {
    own->abilities.role = rules.roleNamed(first);
    std::size_t row = rowOf(own->abilities.role.value());
    for (RosterEntry& player : roster) player.role = static_cast<RoleId>(row++ % rules.roles.size());
}

std::optional<Scene> FakeFeed::scene() const {
    return Scene{now, rules, grid, standing, density, structures, units, roster, {}, own ? &*own : nullptr, &belief};
}

UiHarness::UiHarness()
    : maps{{"arena", "arena", Mode::Versus, false}, {"greenvale", "greenvale", Mode::Survival, true}},
      context{.profile = profile,
              .matches = saves,
              .ask = [this](MenuRequest request) { requests.push_back(std::move(request)); },
              .maps = [this]() -> const std::vector<MapListing>& { return maps; },
              .servers = [this](const ServerSearch& asked) -> const ServerDirectory& {
                  search = asked;
                  return directory;
              },
              .clipboard = [this] { return pasted; },
              .resolutions = {{1920, 1080}, {800, 600}},
              .loginName = "Ada",
              .campaign = loadCampaign(assetFolder() / "campaign"),
              .mutators = listMutators(),
              .date = [this] { return date; }} {
    menu.open<TitlePage>(context);
    wait(0);
}

void UiHarness::enter(bool live, std::optional<Invitation> invitation) {
    MatchView view{.profile = profile,
                   .send = [this](const ClientMessage& message) { sent.push_back(message); },
                   .invitation = std::move(invitation),
                   .live = live,
                   .alone = alone};
    if (records) {
        view.hostRecords = &*records;
        view.command = [this](const std::vector<std::string>& words) {
            commands.push_back(fmt::to_string(fmt::join(words, " ")));
        };
    } else if (!alone) {
        view.joinedBy = "7K3M-Q9TD-X2AB@hub.example";
    }
    screen.emplace(context, std::move(view));
    wait(0);
}

void UiHarness::listOnHub(int count) {
    for (int number = 0; number < count; ++number) {
        ServerAddress address = parseHubAddress("hub.example");
        address.invite = static_cast<InviteCode>(number);
        const ServerStatus status{.name = "Village " + std::to_string(number),
                                  .map = number % 2 == 0 ? "greenvale" : "riverford",
                                  .mode = "survival",
                                  .players = number % 17,
                                  .maxPlayers = 16,
                                  .night = number % 10 + 1,
                                  .full = number % 17 == 16,
                                  .protocol = protocolVersion,
                                  .needsPassword = number % 3 == 0};
        const FoundServer found{address, status, std::chrono::milliseconds(999 - number % 1000), true};
        directory.servers.push_back({.address = address, .found = found, .listed = true});
    }
    ++directory.revision;
}

void UiHarness::perform(InputEvent event) {
    if (event.key != Key::None) canvas.keyLabels.padInUse = onGamepad(event.key);
    event.pointer = rest_.pointer;
    event.dragging = rest_.dragging;
    if (screen) {
        screen->refresh(match, {}, 0, feedback_); // The test may have changed the match.
        screen->handle(canvas, event, feedback_);
    } else {
        menu.show(canvas, event, feedback_);
    }
    wait(0.016F);
}

void UiHarness::wait(float seconds) {
    canvas.lines.clear();
    canvas.sprites.clear();
    canvas.shapes.clear();
    rest_.seconds = seconds;
    if (!screen) return menu.show(canvas, rest_, feedback_);
    screen->refresh(match, match.takeEvents(), seconds, feedback_);
    input = screen->playerInput(held, seconds);
    screen->draw(canvas, rest_, Box::around(match.focus(), canvas.size / 2), warning, feedback_);
}

void UiHarness::tap(std::string_view keys) {
    const std::size_t comma = keys.find(',');
    perform({.key = keyNamed(keys.substr(0, comma)).value()});
    if (comma != std::string_view::npos) tap(keys.substr(comma + 1));
}

void UiHarness::hold(Key key) {
    held.keys.set(rowOf(key));
    perform({.key = key});
}

void UiHarness::release(Key key) {
    held.keys.reset(rowOf(key));
    wait(0.016F);
}

void UiHarness::type(std::string text) { perform({.text = std::move(text)}); }

void UiHarness::pointAt(Vec2 place, bool dragging) {
    rest_.pointer = place;
    rest_.dragging = dragging;
    perform({.pointed = true});
}

void UiHarness::pointAtTile(Tile offset) { pointAt(canvas.size / 2 + cornerOf(offset)); }

void UiHarness::click(std::string_view text) { click(boxOf(text).centre()); }

void UiHarness::click(Vec2 place) {
    pointAt(place);
    rest_.dragging = true;
    tap("Left Click");
}

std::string UiHarness::title() const {
    const Page* page = screen ? screen->pages.top() : menu.top();
    return page != nullptr ? page->title() : "Playing";
}

bool UiHarness::shows(std::string_view text) const {
    return std::ranges::any_of(canvas.lines,
                               [&](const auto& line) { return line.text.find(text) != std::string::npos; });
}

Box UiHarness::boxOf(std::string_view text) const {
    for (const RecordingCanvas::Line& line : canvas.lines) {
        if (line.text.find(text) != std::string::npos) return line.box;
    }
    throw std::runtime_error(title() + " does not show " + std::string(text));
}

} // namespace stockade::ui
