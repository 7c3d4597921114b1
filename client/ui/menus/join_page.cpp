#include "client/ui/menus/join_page.hpp"

#include "client/ui/widgets/dialog.hpp"
#include "client/ui/widgets/text_field.hpp"
#include "client/ui/widgets/widgets.hpp"
#include "shared/text/player_text.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr TextLimit addressLimit{.characters = 320, .bytes = 1280};

/// Two lines for the foot of the page: the selected server's address, and what the keys do.
void drawSelection(Canvas& canvas, Box box, const ServerListing& server) {
    std::vector<std::string_view> facts;
    if (server.nearby) facts.emplace_back("On your network");
    if (server.found && server.found->status.needsPassword) facts.emplace_back("Needs a password");
    facts.emplace_back("The star, to the left, marks a favourite");
    if (facts.size() > 2) facts.pop_back();
    label(canvas, toString(server.address), cutTop(box, heightOf(box) / 2), smallText.in(ink));
    label(canvas, fmt::format("{}", fmt::join(facts, " · ")), box, smallText);
}

} // namespace

JoinPage::JoinPage(MenuContext& context) : context_(context), hub_(context.hub()) { takeHub(); }

void JoinPage::takeHub() {
    hubEdited_ = false;
    hubFault_.clear();
    search_.refresh = true;
    try {
        search_.hub = context_.chooseHub(hub_);
    } catch (const BadInput& fault) {
        search_.hub.reset();
        hubFault_ = asSentence(fault.what());
    }
}

void JoinPage::joinTyped(PageStack& pages) {
    if (address_.empty()) {
        return pages.open<Dialog>(Question{
            "Cannot join", "Paste or type the invite that the host gave you, or pick a server from the list."});
    }
    try {
        context_.ask(JoinRequest{.address = parseServerAddress(address_), .spectate = spectate_});
    } catch (const BadInput& fault) {
        pages.open<Dialog>(Question{"Cannot join", asSentence(fault.what())});
    }
}

void JoinPage::toggleFavourite(const ServerListing& server, PageStack& pages) {
    PlayerProgress& progress = context_.profile.progress;
    if (server.favourite) {
        // A file that was edited by hand may spell the address in another way.
        std::erase_if(progress.favourites, [&](const std::string& text) { return addressIn(text) == server.address; });
    } else if (!progress.addFavourite(toString(server.address))) {
        pages.open<Dialog>(Question{"Too many favourites", fmt::format("You can keep {}. Take the star off one first.",
                                                                       PlayerProgress::maxFavourites)});
    }
}

void JoinPage::showAddress(Gui& gui, Box box, PageStack& pages) {
    const Box join = cutRight(box, 110, 8);
    const Box paste = cutRight(box, 110, 8);
    const bool entered =
        textBox(gui, inset(box, 0, 3), address_,
                {.placeholder = "An invite (CODE@HUB), or an address", .maxCharacters = addressLimit.characters});
    const bool pasted = button(gui, paste, "Paste");
    if (button(gui, join, "Join") || entered) joinTyped(pages);
    if (!pasted) return;
    if (std::string text = cleanText(context_.clipboard(), addressLimit); !text.empty()) {
        address_ = std::move(text);
        gui.focus.widget = gui.nextWidget() - 1;
    } else {
        pages.open<Dialog>(Question{"Nothing to paste", "Copy the invite that the host sent you, and try again."});
    }
}

void JoinPage::showOptions(Gui& gui, Box box) {
    const Box watch = cutRight(box, 138, 6);
    label(gui.canvas, "Your name", cutLeft(box, 92), bodyText);
    textBox(gui, cutLeft(box, widthOf(box) * 0.34F, 14), context_.profile.preferences.name,
            {.placeholder = context_.loginName, .maxCharacters = nameLimit.characters});
    label(gui.canvas, "Hub", cutLeft(box, 40), bodyText);
    const bool typing = gui.focus.widget == gui.nextWidget();
    const std::string before = hub_;
    const bool entered = textBox(gui, box, hub_, {.placeholder = "None", .maxCharacters = addressLimit.characters});
    hubEdited_ = hubEdited_ || hub_ != before;
    // Half of a name is somebody else's name, so nothing is sent until the typing is done.
    if (entered || (hubEdited_ && !typing)) takeHub();
    tickBox(gui, watch, "Only watch", spectate_);
}

std::string JoinPage::hubNote(const ServerDirectory& directory) const {
    if (hubEdited_) return "Press Enter, or move on, to ask this hub for its list.";
    if (!hubFault_.empty()) return hubFault_;
    if (!search_.hub) return "To see public matches, type a hub's address above. An invite works without one.";
    return directory.hubFailure;
}

void JoinPage::show(Gui& gui, PageStack& pages) {
    const Box screen = gui.canvas.bounds();
    const Vec2 size{std::clamp(widthOf(screen) - 200, 790.0F, 980.0F), std::min(heightOf(screen) - 8, 690.0F)};
    Box space = drawSheet(gui.canvas, size, title());
    Box footer = cutBottom(space, buttonHeight, 6);
    showAddress(gui, cutTop(space, buttonHeight, 4), pages);
    showOptions(gui, cutTop(space, 28, 8));

    const ServerDirectory& directory = context_.servers(search_);
    const ServerTable::Result result = table_.show(gui, space, directory, hubNote(directory));
    search_.visible = table_.visible();
    search_.refresh = false;
    if (result.joined != nullptr) context_.ask(JoinRequest{.address = result.joined->address, .spectate = spectate_});
    if (result.starred != nullptr) toggleFavourite(*result.starred, pages);

    const Box back = cutRight(footer, 110, 8);
    if (button(gui, cutRight(footer, 120, spacing), "Refresh")) takeHub();
    if (button(gui, back, "Back") || gui.back()) {
        if (hubEdited_) takeHub();
        close();
    }
    if (result.selected != nullptr) return drawSelection(gui.canvas, footer, *result.selected);
    label(gui.canvas,
          fmt::format("{} {}{}", table_.count(), table_.count() == 1 ? "server" : "servers",
                      directory.hubLoading ? " so far" : ""),
          footer, smallText);
}

} // namespace stockade::ui
