#include "client/ui/menus/host_page.hpp"

#include "client/ui/widgets/dialog.hpp"
#include "client/ui/widgets/widgets.hpp"
#include "shared/os/paths.hpp"

#include <fmt/chrono.h>

#include <algorithm>

namespace stockade::ui {
namespace {

enum class HostTab : std::uint8_t { Players, Bans, Map, Saves };
constexpr std::array<std::string_view, 4> hostTabs{"Players", "Bans", "Map", "Saved matches"};
/// The command that lists what each tab shows.
constexpr std::array<std::string_view, 4> listings{"players", "bans", "", "saves"};
constexpr float readingPeriod = 1;

struct ListedLine {
    std::string name;
    std::string note;
};

struct ListChoice {
    std::optional<std::size_t> focused;
    std::optional<std::size_t> chosen;
};

ListChoice showLines(Gui& gui, Box space, std::span<const ListedLine> lines, std::string_view ifNone) {
    if (lines.empty()) label(gui.canvas, ifNone, space, bodyText.in(faintInk), Align::Centre);
    const ScrollingRows rows(gui, space, lines.size(), rowHeight);
    ListChoice choice;
    for (std::size_t row = 0; row < lines.size(); ++row) {
        const Interaction interaction = listRow(gui, rows.box(row), rows.visible(row));
        if (interaction.focused) choice.focused = row;
        if (interaction.activated) choice.chosen = row;
        if (!rows.visible(row)) continue;
        Box line = inset(rows.box(row), 12, 0);
        const float noteWidth = gui.canvas.width(lines[row].note, smallText) + 1;
        label(gui.canvas, lines[row].note, cutRight(line, noteWidth, spacing), smallText, Align::Right);
        label(gui.canvas, lines[row].name, line, boldText);
    }
    return choice;
}

std::string localTime(std::time_t time) {
    const std::tm* local = std::localtime(&time);
    return local != nullptr ? fmt::format("{:%F %R}", *local) : "";
}

/// A save names its map as --map does.
std::string titleOfSaved(const std::string& map) {
    return map.starts_with("generated") ? "A generated map" : titled(pathText(std::filesystem::path(map).stem()));
}

/// Those made for the mode come first.
std::vector<const MapListing*> mapsFor(Mode mode, const std::vector<MapListing>& known) {
    std::vector<const MapListing*> maps;
    for (const MapListing& map : known) {
        if (map.defensible || !featuresOf(mode).nights) maps.push_back(&map);
    }
    std::ranges::stable_partition(maps, [mode](const MapListing* map) { return map->mode == mode; });
    return maps;
}

} // namespace

HostPage::HostPage(MenuContext& context, const MatchView& view, std::function<void()> done)
    : context_(context), view_(view), done_(std::move(done)), mode_(static_cast<int>(view.scene->standing.mode)),
      failuresBefore_(view.hostRecords->failures) {}

std::function<void()> HostPage::commanding(std::vector<std::string> words) {
    return [this, words = std::move(words)] {
        view_.command(words);
        readAgainAt_ = 0;
    };
}

void HostPage::askToReplaceMatch(const std::string& next, std::vector<std::string> words, PageStack& pages) {
    const auto replace = [this, words = std::move(words)] {
        view_.command(words);
        close();
        done_();
    };
    if (view_.scene->now == Tick{}) return replace();
    pages.open<Dialog>(
        Question{.title = "Change the match?",
                 .text = fmt::format("Everyone moves to: {}.\nThis match is kept under Saved matches.", next),
                 .answers = {{"Change it", replace}, {"Back"}},
                 .cautious = true});
}

void HostPage::showPlayers(Gui& gui, Box space, PageStack& pages) {
    std::vector<PlayerOnServer> others = view_.hostRecords->players;
    if (const RosterEntry* self = view_.self()) {
        std::erase_if(others, [self](const PlayerOnServer& player) { return player.name == self->name; });
    }
    std::vector<ListedLine> lines;
    lines.reserve(others.size());
    for (const PlayerOnServer& player : others) lines.push_back({player.name, player.note});
    const std::optional<std::size_t> chosen = showLines(gui, space, lines, "Nobody else is here.").chosen;
    if (!chosen) return;
    const PlayerOnServer& player = others[*chosen];
    pages.open<Dialog>(Question{.title = "Remove a player",
                                .text = player.name + " would lose their character. After a kick they may come back.",
                                .answers = {{"Kick", commanding({"kick", player.identity})},
                                            {"Ban a day", commanding({"ban", player.identity, "1d"})},
                                            {"Ban for good", commanding({"ban", player.identity})},
                                            {"Back"}},
                                .cautious = true});
}

void HostPage::showBans(Gui& gui, Box space, PageStack& pages) {
    const std::vector<BanOnServer>& bans = view_.hostRecords->bans;
    std::vector<ListedLine> lines;
    lines.reserve(bans.size());
    for (const BanOnServer& ban : bans) {
        lines.push_back(
            {ban.name.empty() ? ban.target : ban.name, ban.until == 0 ? "For good" : "Until " + localTime(ban.until)});
    }
    const std::optional<std::size_t> chosen = showLines(gui, space, lines, "Nobody is banned.").chosen;
    if (!chosen) return;
    // An address is marked as one, since a banned player may have taken it for a name.
    const std::string& target = bans[*chosen].target;
    const bool address = target.find_first_of(".:") != std::string::npos;
    pages.open<Dialog>(
        Question{.title = "Lift the ban?",
                 .text = lines[*chosen].name + " could then join again.",
                 .answers = {{"Lift it", commanding({"unban", (address ? "address:" : "") + target})}, {"Back"}}});
}

void HostPage::showMaps(Gui& gui, Box space, PageStack& pages) {
    const Box frame = cutRight(space, 280, 16);
    chooser(gui, cutTop(space, rowHeight, 4), "Mode", std::array<std::string, 3>{"Survival", "Hunt", "Versus"}, mode_);
    const auto mode = static_cast<Mode>(mode_);
    const std::vector<const MapListing*> maps = mapsFor(mode, context_.maps());
    std::vector<ListedLine> lines;
    lines.reserve(maps.size());
    for (const MapListing* map : maps) lines.push_back({titled(map->name), map->name == view_.mapName ? "Now" : ""});
    const ListChoice choice = showLines(gui, space, lines, "Reading the maps.");
    previewed_ = choice.focused.value_or(previewed_);
    if (previewed_ < maps.size()) preview_.draw(gui.canvas, maps[previewed_]->overview, frame);
    if (!choice.chosen) return;
    askToReplaceMatch(lines[*choice.chosen].name, {"map", maps[*choice.chosen]->argument, std::string(nameOf(mode))},
                      pages);
}

void HostPage::showSaves(Gui& gui, Box space, PageStack& pages) {
    const std::vector<SaveOnServer>& saves = view_.hostRecords->saves;
    std::vector<ListedLine> lines;
    lines.reserve(saves.size());
    for (const SaveOnServer& save : saves) {
        lines.push_back({titleOfSaved(save.map),
                         fmt::format("{} · {} played · {}", titled(save.mode),
                                     clockTime(static_cast<float>(save.seconds)), localTime(save.savedAt))});
    }
    const std::optional<std::size_t> chosen = showLines(gui, space, lines, "No other match has been saved.").chosen;
    if (chosen) askToReplaceMatch(lines[*chosen].name, {"restore", std::to_string(saves[*chosen].id)}, pages);
}

void HostPage::show(Gui& gui, PageStack& pages) {
    constexpr std::array<std::string_view, 4> advice{"Choose a player to kick or ban them.", "Choose a ban to lift it.",
                                                     "Choose a map to start a match on it.",
                                                     "Choose a match to continue it."};
    Box space = drawSheet(gui.canvas, {780, 560}, title());
    if (tabs(gui, cutTop(space, 40, spacing), hostTabs, tab_)) readAgainAt_ = 0;
    if (view_.clock >= readAgainAt_ && !listings[tab_].empty()) {
        readAgainAt_ = view_.clock + readingPeriod;
        view_.command({std::string(listings[tab_])});
    }
    Box footer = cutBottom(space, buttonHeight, 4);
    const HostRecords& records = *view_.hostRecords;
    const bool failed = records.failures > failuresBefore_;
    label(gui.canvas, failed ? asSentence(records.failure) : std::string(advice[tab_]), cutBottom(space, 26),
          failed ? smallText.in(redInk) : smallText, Align::Centre);
    switch (static_cast<HostTab>(tab_)) {
    case HostTab::Players: showPlayers(gui, space, pages); break;
    case HostTab::Bans: showBans(gui, space, pages); break;
    case HostTab::Map: showMaps(gui, space, pages); break;
    case HostTab::Saves: showSaves(gui, space, pages); break;
    }
    if (backButton(gui, footer)) close();
}

} // namespace stockade::ui
