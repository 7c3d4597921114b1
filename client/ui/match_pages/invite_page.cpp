#include "client/ui/match_pages/invite_page.hpp"

#include "client/ui/widgets/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>

namespace stockade::ui {
namespace {

constexpr float sheetWidth = 760;
constexpr float textWidth = sheetWidth - 72;
constexpr float lampWidth = 22;
constexpr float lineGap = 7;
constexpr float plaqueHeight = 104;
constexpr std::size_t maxAddresses = 3;

/// A few sentences, after a lamp that is green for good news, gold for a wait or a caveat, and red for trouble.
struct StatusLine {
    Colour lamp;
    std::string text;
};

bool routerIsOpen(const Invitation& invitation) {
    return invitation.router && invitation.router->open && !invitation.router->address.empty();
}

const std::string& bestAddress(const Invitation& invitation) {
    assert(!invitation.addresses.empty());
    return routerIsOpen(invitation) ? invitation.router->address : invitation.addresses.front();
}

StatusLine aboutHub(const HubStatus& hub, bool listed) {
    if (!hub.problem.empty()) return {redInk, "The invite does not work just now. " + hub.problem};
    if (!hub.registered) return {gold, "Calling the hub. The invite works once it has answered."};
    return {greenInk, fmt::format("The hub is ready: friends paste this under Join a match. The match is {}in the "
                                  "hub's public list.",
                                  listed ? "also " : "not ")};
}

StatusLine aboutRouter(const RouterReport& router, bool hubReady) {
    if (router.text.empty()) return {gold, "Asking your router to open the port."};
    if (!router.open && hubReady)
        return {gold, "The invite needs no open port, so this can be ignored: " + router.text};
    return {router.open ? greenInk : redInk, asSentence(router.text)};
}

std::vector<StatusLine> statusOf(const Invitation& invitation) {
    if (invitation.localOnly) return {{gold, "This match is open to this computer alone."}};
    std::vector<StatusLine> lines;
    if (invitation.hub) lines.push_back(aboutHub(*invitation.hub, invitation.listed));
    if (invitation.router)
        lines.push_back(aboutRouter(*invitation.router, invitation.hub && invitation.hub->registered));
    if (!invitation.hub && !routerIsOpen(invitation)) {
        lines.push_back({gold, fmt::format("That is the address on your own network. For friends elsewhere, host with "
                                           "a hub, or forward UDP port {} on your router to this computer and give "
                                           "them the router's public address.",
                                           invitation.port)});
    }
    return lines;
}

std::string detailsOf(const Invitation& invitation) {
    const std::span addresses(invitation.addresses.data(), std::min(invitation.addresses.size(), maxAddresses));
    return fmt::format("This computer: {}\nFingerprint: {}", fmt::join(addresses, ", "), invitation.fingerprint);
}

/// Draws one line as large as fits, up to `size`.
void drawLarge(Canvas& canvas, std::string_view text, Box box, float size) {
    const TextStyle style = boldText.sized(size).in(redInk);
    const float fitting = std::floor(size * widthOf(box) / std::max(1.0F, canvas.width(text, style)));
    label(canvas, text, box, style.sized(std::clamp(fitting, 14.0F, size)), Align::Centre);
}

void drawPlaque(Canvas& canvas, Box box, const Invitation& invitation) {
    fillBox(canvas, box, 8, faintInk.faded(0.6F));
    fillBox(canvas, box.grown(-1.5F), 7, cream);
    box = inset(box, 14, 8);
    if (!invitation.hub) return drawLarge(canvas, bestAddress(invitation), box, 40);
    const std::string_view invite = invitation.hub->invite;
    const std::size_t at = std::min(invite.find('@'), invite.size());
    drawLarge(canvas, invite.substr(0, at), cutTop(box, 54), 46);
    drawLarge(canvas, invite.substr(at), box, 26);
}

} // namespace

const std::string& wayIn(const Invitation& invitation) {
    return invitation.hub ? invitation.hub->invite : bestAddress(invitation);
}

void InvitePage::showButtons(Gui& gui, Box strip) {
    std::vector<std::string> copies{fmt::format("{}#{}", bestAddress(invitation_), invitation_.fingerprint)};
    std::vector<std::string_view> texts{"Copy the address", "Close"};
    if (invitation_.hub) {
        copies.insert(copies.begin(), invitation_.hub->invite);
        texts.insert(texts.begin(), "Copy the invite");
    }
    for (std::size_t index = 0; index < copies.size(); ++index) {
        if (!copied_.empty() && copies[index] == copied_) texts[index] = "Copied";
    }
    const std::optional<std::size_t> pressed = buttonRow(gui, strip, texts);
    if (pressed && *pressed < copies.size()) gui.feedback.clipboard = copied_ = copies[*pressed];
    if (pressed == copies.size() || gui.back()) close();
}

void InvitePage::show(Gui& gui, PageStack& /*pages*/) {
    Canvas& canvas = gui.canvas;
    const std::vector<StatusLine> lines = statusOf(invitation_);
    const std::string details = detailsOf(invitation_);
    const auto heightIn = [&](TextStyle style) {
        float height = 166 + plaqueHeight + paragraphHeight(canvas, details, textWidth - lampWidth, smallText);
        for (const StatusLine& line : lines) {
            height += paragraphHeight(canvas, line.text, textWidth - lampWidth, style) + lineGap;
        }
        return height;
    };
    const float maxHeight = heightOf(canvas.bounds()) - 10;
    const TextStyle style = heightIn(bodyText) <= maxHeight ? bodyText : bodyText.sized(13);

    Box space = drawSheet(canvas, {sheetWidth, std::min(heightIn(style), maxHeight)}, title());
    showButtons(gui, cutBottom(space, buttonHeight, spacing));
    drawPlaque(canvas, cutTop(space, plaqueHeight, 14), invitation_);
    const Box lamps = cutLeft(space, lampWidth);
    for (const StatusLine& line : lines) {
        const Vec2 lamp{lamps.min.x + 8, space.min.y + style.lineHeight() / 2};
        fillDisc(canvas, lamp, 7, ink.faded(0.7F));
        fillDisc(canvas, lamp, 6, line.lamp);
        paragraph(canvas, line.text, space, style);
        cutTop(space, lineGap);
    }
    paragraph(canvas, details, space, smallText);
}

} // namespace stockade::ui
