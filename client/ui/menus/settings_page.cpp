#include "client/ui/menus/settings_page.hpp"

#include "client/profile/saves/replay_folder.hpp"
#include "client/ui/widgets/dialog.hpp"
#include "client/ui/widgets/text_field.hpp"
#include "client/ui/widgets/widgets.hpp"
#include "shared/text/player_text.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

enum class SettingsTab : std::uint8_t { Play, Display, Sound, Storage, Keys };
constexpr std::array<std::string_view, 5> settingsTabs{"Play", "Display", "Sound", "Storage", "Keys"};
constexpr float settingHeight = 40;

/// Chooses a storage limit in megabytes, where 0 is no limit. A value from the settings file is offered too.
void chooseLimit(Gui& gui, Box box, std::string_view name, int& megabytes) {
    std::set<int> offered{50, 100, 200, 500, 1000, 2000, 5000, 10'000, 50'000, megabytes};
    offered.erase(0);
    std::vector<int> limits(offered.begin(), offered.end());
    limits.push_back(0);
    std::vector<std::string> names;
    names.reserve(limits.size());
    for (const int limit : limits) names.push_back(limit == 0 ? "No limit" : "Up to " + byteSize(bytesIn(limit)));
    int chosen = static_cast<int>(std::ranges::find(limits, megabytes) - limits.begin());
    if (chooser(gui, box, name, names, chosen)) megabytes = limits[chosen];
}

} // namespace

std::string SettingsPage::title() const {
    return keys_.listening() ? "Press a key" : fmt::format("Settings: {}", settingsTabs[tab_]);
}

void SettingsPage::showPlay(Gui& gui, Box space) {
    Preferences& chosen = context_.profile.preferences;
    textField(gui, cutTop(space, settingHeight), "Your name", chosen.name,
              {.placeholder = context_.loginName, .maxCharacters = nameLimit.characters});
    int scheme = chosen.classicSteering ? 1 : 0;
    chooser(gui, cutTop(space, settingHeight), "Steering", std::array<std::string, 2>{"Direct", "Classic"}, scheme);
    chosen.classicSteering = scheme == 1;
    toggle(gui, cutTop(space, settingHeight), "Aim with the mouse", chosen.mouseAim);
    toggle(gui, cutTop(space, settingHeight), "Aim assist, without a mouse", chosen.aimAssist);
    if (toggle(gui, cutTop(space, settingHeight), "Hints", chosen.hints)) context_.profile.progress.lessons.clear();
    toggle(gui, cutTop(space, settingHeight, spacing), "Record replays", chosen.recordMatches);
    space = inset(space, 12, 0);
    paragraph(gui.canvas,
              chosen.classicSteering ? "Classic: up and down drive, and left and right turn."
                                     : "Direct: you go the way that you press, and keep your facing while you shoot.",
              space, smallText);
}

void SettingsPage::chooseResolution(Gui& gui, Box box) {
    std::vector<std::optional<Resolution>> sizes(context_.resolutions.rbegin(), context_.resolutions.rend());
    sizes.emplace_back();
    if (std::ranges::count(sizes, display_.resolution) == 0) sizes.push_back(display_.resolution);
    std::vector<std::string> names;
    names.reserve(sizes.size());
    for (const std::optional<Resolution>& size : sizes) {
        names.push_back(!size ? "Fit the desktop"
                              : fmt::format("{} × {}  ({})", size->width, size->height,
                                            size->width * 3 == size->height * 4   ? "4:3"
                                            : size->width * 4 == size->height * 5 ? "5:4"
                                                                                  : "wide"));
    }
    int chosen = static_cast<int>(std::ranges::find(sizes, display_.resolution) - sizes.begin());
    if (chooser(gui, box, "Resolution", names, chosen)) display_.resolution = sizes[chosen];
}

/// A mode that the monitor cannot show leaves the screen blank, so the change is undone unless the player confirms it.
void SettingsPage::applyDisplay(PageStack& pages) {
    DisplayChoice& inUse = context_.profile.preferences.display;
    if (display_ == inUse) return;
    const auto revert = [this, &inUse, before = inUse] { inUse = display_ = before; };
    inUse = display_;
    pages.open<Dialog>(Question{.title = "Keep this display mode?",
                                .text = "The old one comes back in 15 seconds if you do not answer.",
                                .answers = {{"Keep"}, {"Go back", revert}},
                                .timeout = 15});
}

void SettingsPage::showDisplay(Gui& gui, Box space, PageStack& pages) {
    Preferences& chosen = context_.profile.preferences;
    chooseResolution(gui, cutTop(space, settingHeight));
    toggle(gui, cutTop(space, settingHeight), "Full screen", display_.fullscreen);
    toggle(gui, cutTop(space, settingHeight, 4), "Vertical sync", display_.verticalSync);
    Box apply = inset(cutTop(space, buttonHeight, 16), 12, 0);
    if (button(gui, cutRight(apply, 330), "Apply")) applyDisplay(pages);
    if (display_ != chosen.display) label(gui.canvas, "Not applied yet", apply, smallText.in(redInk));
    // Resizing under a drag would move the slider from under the pointer.
    slider(gui, cutTop(space, settingHeight), "Interface size", interfaceSize_,
           {Preferences::minInterface, Preferences::maxInterface});
    if (!gui.focus.held) chosen.interfaceSize = interfaceSize_;
    slider(gui, cutTop(space, settingHeight), "Zoom", chosen.zoom, {100, Preferences::maxZoom});
    toggle(gui, cutTop(space, settingHeight), "Screen shake", chosen.shake);
}

void SettingsPage::showSound(Gui& gui, Box space) {
    Preferences& chosen = context_.profile.preferences;
    slider(gui, cutTop(space, settingHeight), "Volume", chosen.volume);
    slider(gui, cutTop(space, settingHeight), "Effects", chosen.effectsVolume);
    slider(gui, cutTop(space, settingHeight), "Music", chosen.musicVolume);
}

void SettingsPage::showStorage(Gui& gui, Box space) {
    Preferences& chosen = context_.profile.preferences;
    if (!replayBytes_) replayBytes_ = ReplayFolder(context_.profile).bytes();
    const auto explain = [&](std::uintmax_t used, int limit, std::string_view rule) {
        Box text = inset(cutTop(space, 4 * smallText.lineHeight(), spacing), 12, 0);
        const bool fits = fitsIn(used, limit);
        paragraph(gui.canvas, fmt::format("{} in use{}.", byteSize(used), fits ? "" : ", which is over the limit"),
                  text, smallText.in(fits ? ink : redInk));
        paragraph(gui.canvas, limit == 0 ? "None is ever deleted." : rule, text, smallText);
    };
    chooseLimit(gui, cutTop(space, settingHeight, 2), "Saved matches", chosen.savesMegabytes);
    explain(context_.matches.soloBytes(), chosen.savesMegabytes,
            "Beyond the limit, starting a new match deletes finished matches, and then the oldest. Hosted matches have "
            "as much room again.");
    chooseLimit(gui, cutTop(space, settingHeight, 2), "Replays", chosen.replaysMegabytes);
    explain(*replayBytes_, chosen.replaysMegabytes,
            "Beyond the limit, starting a recording deletes the oldest. Renamed replays are kept.");
}

void SettingsPage::show(Gui& gui, PageStack& pages) {
    Bindings& bindings = context_.profile.preferences.bindings;
    if (keys_.listening()) {
        keys_.listen(gui, bindings);
        return;
    }
    Box space = drawSheet(gui.canvas, {760, 584}, "Settings");
    tabs(gui, cutTop(space, 40, spacing), settingsTabs, tab_);
    Box footer = cutBottom(space, buttonHeight, spacing);
    switch (static_cast<SettingsTab>(tab_)) {
    case SettingsTab::Play: showPlay(gui, space); break;
    case SettingsTab::Display: showDisplay(gui, space, pages); break;
    case SettingsTab::Sound: showSound(gui, space); break;
    case SettingsTab::Storage: showStorage(gui, space); break;
    case SettingsTab::Keys:
        keys_.show(gui, space, bindings);
        if (button(gui, cutLeft(footer, 200), "Default keys")) bindings = {};
        cutRight(footer, 200);
        break;
    }
    if (backButton(gui, footer)) close();
}

} // namespace stockade::ui
