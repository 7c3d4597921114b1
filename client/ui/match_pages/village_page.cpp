#include "client/ui/match_pages/village_page.hpp"

#include "client/ui/widgets/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace stockade::ui {
namespace {

constexpr float tradeHeight = 84;
constexpr float counterWidth = 150;
constexpr float answerSeconds = 1.5F;

int villagersIn(const Standing& standing) {
    int villagers = 0;
    for (const Trade& trade : standing.trades) addToCount(villagers, trade.working);
    return villagers;
}

/// Whether it is the quarry workers' trade, and they have nowhere to work.
bool lacksQuarry(const Scene& scene, const Trade& trade) {
    const auto isQuarry = [&](const StructureSighting& structure) {
        return scene.rules[structure.kind].remoteness > 0;
    };
    return scene.rules[trade.kind].look.sprite == "quarrier" && std::ranges::none_of(scene.structures, isQuarry);
}

/// Draws the portrait and the text, and gives the space for the figures.
Box drawTrade(Canvas& canvas, const Kind& kind, Box row) {
    row = inset(row, 12, 5);
    const Box frame = cutLeft(row, heightOf(row), 14);
    fillDisc(canvas, frame.centre(), 35, faintInk);
    fillDisc(canvas, frame.centre(), 33, {Colour::of(0xB9C98A), Colour::of(0x7E9C55)});
    drawKind(canvas, kind, frame.grown(-11));
    const Box counter = cutRight(row, counterWidth, 12);
    label(canvas, kind.title, cutTop(row, 21), headingText.sized(17));
    paragraph(canvas, kind.about, row, smallText.sized(13).in(ink));
    return counter;
}

void drawStepper(Canvas& canvas, Box box, bool plus, bool enabled, bool lit) {
    if (enabled) {
        drawPlank(canvas, box, lit);
    } else {
        fillBox(canvas, box.grown(-2), 6, ink.faded(0.12F));
    }
    const Colour colour = enabled ? cream : faintInk.faded(0.5F);
    fillBox(canvas, Box::around(box.centre(), {8, 1.7F}), 0, colour);
    if (plus) fillBox(canvas, Box::around(box.centre(), {1.7F, 8}), 0, colour);
}

} // namespace

int VillagePage::wantedAt(const Trade& trade) const {
    const auto asked = asked_.find(trade.kind);
    return asked != asked_.end() && view_.clock - asked->second.at < answerSeconds ? asked->second.wanted
                                                                                   : trade.wanted;
}

int VillagePage::spareHands() const {
    const Standing& standing = view_.scene->standing;
    int spare = villagersIn(standing);
    for (const Trade& trade : std::span(standing.trades).subspan(1)) spare = std::max(0, spare - wantedAt(trade));
    return spare;
}

void VillagePage::showTrade(Gui& gui, Box row, const Trade& trade, bool visible) {
    const Interaction interaction = listRow(gui, row, visible);
    if (!visible) return;
    Box counter = drawTrade(gui.canvas, view_.scene->rules[trade.kind], row);
    const Box note = cutBottom(counter, 24);
    counter = centredIn(counter, {counterWidth, 38});
    const Box minus = cutLeft(counter, 42);
    const Box plus = cutRight(counter, 42);
    const Vec2 pointer = gui.event.pointer;
    int step = interaction.focused ? gui.takeSideways() : 0;
    if (interaction.clicked)
        step = static_cast<int>(plus.contains(pointer)) - static_cast<int>(minus.contains(pointer));
    if ((step > 0 && spareHands() > 0) || (step < 0 && wantedAt(trade) > 0)) {
        const int asked = wantedAt(trade) + step;
        asked_[trade.kind] = {asked, view_.clock};
        view_.send(Order{AssignOrder{trade.kind, asked}});
        gui.feedback.sound = InterfaceSound::Confirm;
    } else if (step != 0) {
        gui.feedback.sound = InterfaceSound::Refuse;
    }
    const int wanted = wantedAt(trade);
    drawStepper(gui.canvas, minus, false, wanted > 0, minus.contains(pointer));
    drawStepper(gui.canvas, plus, true, spareHands() > 0, plus.contains(pointer));
    label(gui.canvas, std::to_string(wanted), counter, headingText.sized(24), Align::Centre);
    const bool idle = wanted > 0 && lacksQuarry(*view_.scene, trade);
    const bool understaffed = trade.working < wanted && spareHands() == 0;
    label(gui.canvas, idle ? "There is no quarry" : fmt::format("{} at work now", trade.working), note,
          smallText.in(idle || understaffed ? redInk : faintInk), Align::Centre);
}

void VillagePage::show(Gui& gui, PageStack& /*pages*/) {
    const Scene& scene = *view_.scene;
    const Standing& standing = scene.standing;
    if (!view_.hasVillagers() || scene.own == nullptr || standing.phase == Phase::Over) return close();
    if (view_.pressed(gui, Action::Village) || gui.back()) close();
    Box space = drawSheet(gui.canvas, {760, 548}, title());
    const Box footer = cutBottom(space, buttonHeight, 4);
    label(gui.canvas, "At the bell, all but the guards run indoors, and no work is done until the all clear.",
          cutBottom(space, 28), smallText, Align::Centre);
    const int villagers = villagersIn(standing);
    label(gui.canvas, fmt::format("{} villager{}. Houses bring more.", villagers, villagers == 1 ? "" : "s"),
          cutTop(space, 28, 2), boldText, Align::Centre);

    Box counter = drawTrade(gui.canvas, scene.rules[standing.trades.front().kind], cutTop(space, tradeHeight));
    label(gui.canvas, "All the rest", cutBottom(counter, 24), smallText, Align::Centre);
    label(gui.canvas, std::to_string(spareHands()), counter, headingText.sized(24), Align::Centre);
    const std::span<const Trade> others = std::span(standing.trades).subspan(1);
    const ScrollingRows rows(gui, space, others.size(), tradeHeight);
    for (std::size_t row = 0; row < others.size(); ++row) showTrade(gui, rows.box(row), others[row], rows.visible(row));

    const std::array<std::string_view, 2> buttons{standing.bell ? "Sound the all clear" : "Ring the bell", "Back"};
    const std::optional<std::size_t> pressed = buttonRow(gui, footer, buttons);
    const bool rung = pressed == 0U || view_.pressed(gui, Action::Bell);
    if (rung) view_.send(Order{BellOrder{!standing.bell}});
    if (rung || pressed) close();
}

} // namespace stockade::ui
