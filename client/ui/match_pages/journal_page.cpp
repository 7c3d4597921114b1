#include "client/ui/match_pages/journal_page.hpp"

#include "client/ui/cards/card_index.hpp"
#include "client/ui/match_pages/field_notes.hpp"
#include "client/ui/match_pages/map_pages.hpp"
#include "client/ui/widgets/widgets.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

enum class JournalTab : std::uint8_t { Quests, Bestiary, Story, Maps, Notes, Cards };
constexpr std::array<std::string_view, 6> journalTabs{"Quests", "Bestiary", "Story", "Maps", "Notes", "Cards"};

void drawQuest(Canvas& canvas, Box box, const Quest& quest, int count) {
    const bool done = count >= quest.goal;
    const Colour metal = done ? gold : silver;
    box = inset(box, 10, 4);
    fillBox(canvas, box, 7, metal.mixed(black, 0.45F));
    fillBox(canvas, box.grown(-1.5F), 6, {metal.mixed(white, 0.6F), metal});
    box = inset(box, 8, 4);
    const Box medal = cutLeft(box, 38, 8);
    fillDisc(canvas, medal.centre(), 18, metal.mixed(black, 0.5F));
    fillDisc(canvas, medal.centre(), 16, {metal.mixed(black, 0.3F), metal.mixed(white, 0.3F)});
    canvas.sprite("icon.star", Box::around(medal.centre(), 11), white.faded(done ? 1 : 0.3F));
    Box tally = cutRight(box, 120, spacing);
    label(canvas, done ? "Done" : fmt::format("{} / {}", count, quest.goal), cutTop(tally, 24), boldText.sized(14),
          Align::Centre);
    drawBar(canvas, cutTop(tally, 8), static_cast<float>(count) / static_cast<float>(std::max(quest.goal, 1)),
            done ? gold : white);
    label(canvas, quest.title, cutTop(box, heightOf(box) / 2), headingText.sized(16));
    label(canvas, quest.about, box, smallText.in(ink));
}

void drawBook(Canvas& canvas, Box box, const Rules& rules, const Kind* kind, bool raised) {
    const Box book = moved(fittedIn(inset(box, 3, 0), {3, 4}), {0, raised ? -7.0F : 0});
    if (raised) fillBox(canvas, book, 4, {gold.faded(0.9F), 7});
    if (kind == nullptr) {
        fillBox(canvas, book, 4, bark.faded(0.8F));
        label(canvas, "?", book, {24, paleOak, Face::Title}, Align::Centre);
        return;
    }
    canvas.sprite(fmt::format("book.{}", (kind - rules.kinds.data()) % 10), book);
    drawKind(canvas, *kind, Box::around(book.centre(), widthOf(book) * 0.32F));
}

void drawCreature(Canvas& canvas, Box space, const Kind& kind) {
    Box portrait = cutLeft(space, 150, 20);
    const Box frame = cutTop(portrait, 150, 6);
    fillDisc(canvas, frame.centre(), 72, faintInk);
    fillDisc(canvas, frame.centre(), 69, {Colour::of(0xB9C98A), Colour::of(0x7E9C55)});
    drawKind(canvas, kind, frame.grown(-22));
    label(canvas, fmt::format("Health {:g}", kind.health), cutTop(portrait, 20), smallText.in(ink), Align::Centre);
    label(canvas, fmt::format("Speed {:g}", kind.speed), cutTop(portrait, 20), smallText.in(ink), Align::Centre);
    drawHeading(canvas, kind.title, space);
    paragraph(canvas, kind.about, space, bodyText);
}

/// A book for each kind of creature. Those that have been met come first, and the rest are null.
std::vector<const Kind*> booksOf(const MatchView& view) {
    std::vector<const Kind*> books;
    for (const Kind& kind : view.scene->rules.kinds) {
        if (kind.role != Role::Monster && kind.role != Role::Villager) continue;
        books.push_back(view.profile.progress.creaturesMet.contains(kind.name) ? &kind : nullptr);
    }
    std::ranges::stable_partition(books, [](const Kind* kind) { return kind != nullptr; });
    return books;
}

void drawBlank(Canvas& canvas, Box space, std::string_view why) {
    label(canvas, why, space, bodyText.in(faintInk), Align::Centre);
}

} // namespace

std::string JournalPage::title() const { return fmt::format("Journal: {}", journalTabs[tab_]); }

void JournalPage::showQuests(Gui& gui, Box space) const {
    const std::vector<Quest>& quests = view_.scene->rules.quests;
    const std::map<std::string, int>& counts = view_.profile.progress.quests;
    if (quests.empty()) drawBlank(gui.canvas, space, "This server's rules have no quests.");
    const ScrollingRows rows(gui, space, quests.size(), 55);
    for (std::size_t row = 0; row < quests.size(); ++row) {
        listRow(gui, rows.box(row), rows.visible(row));
        const auto count = counts.find(quests[row].name);
        if (rows.visible(row))
            drawQuest(gui.canvas, rows.box(row), quests[row], count == counts.end() ? 0 : count->second);
    }
}

void JournalPage::showBestiary(Gui& gui, Box space) {
    const std::vector<const Kind*> books = booksOf(view_);
    const Box shelf = cutTop(space, 116, 14);
    drawPlank(gui.canvas, shelf);
    const Box hollow{shelf.min + Vec2{10, 10}, shelf.max - Vec2{10, 16}};
    fillBox(gui.canvas, hollow, 3, {bark, bark.mixed(oak, 0.6F), Grain::Wood});
    // A long shelf slides along, a shelf-full at a time.
    constexpr std::size_t perShelf = 14;
    const std::size_t places = std::clamp<std::size_t>(books.size(), 9, perShelf);
    if (const int first = gui.nextWidget(); gui.event.scroll != 0 && !books.empty()) {
        gui.focus.widget =
            first + std::clamp(static_cast<int>(open_) + gui.event.scroll, 0, static_cast<int>(books.size()) - 1);
    }
    const std::size_t shown = open_ / perShelf;
    const Box standing{hollow.min + Vec2{6, 18}, hollow.max - Vec2{6, 0}};
    for (std::size_t book = 0; book < books.size(); ++book) {
        const Box place = columnOf(standing, book % perShelf, places, 0);
        const bool visible = book / perShelf == shown;
        const bool focused = gui.interact(place, visible).focused;
        if (focused) open_ = book;
        if (visible) drawBook(gui.canvas, place, view_.scene->rules, books[book], focused);
    }
    if (open_ < books.size() && books[open_] != nullptr) {
        drawCreature(gui.canvas, space, *books[open_]);
    } else {
        drawBlank(gui.canvas, space, "You have not met this creature yet.");
    }
}

void JournalPage::showStory(Gui& gui, Box space) {
    const Scene& scene = *view_.scene;
    const std::vector<std::string>& story = scene.rules.story;
    const int reached = std::max({scene.standing.night, view_.profile.progress.nightsCleared, 1});
    const ScrollingRows rows(gui, cutLeft(space, 170, 24), story.size(), 35);
    for (std::size_t night = 0; night < story.size(); ++night) {
        if (listRow(gui, rows.box(night), rows.visible(night)).focused) open_ = night;
        if (!rows.visible(night)) continue;
        if (night == open_) fillBox(gui.canvas, inset(rows.box(night), 0, 1), 6, ink.faded(0.09F));
        const bool told = static_cast<int>(night) < reached;
        Box line = inset(rows.box(night), 12, 6);
        gui.canvas.sprite(told ? "icon.moon" : "icon.lock", cutLeft(line, 22, 8));
        label(gui.canvas, fmt::format("Night {}", night + 1), line, told ? boldText : bodyText.in(faintInk));
    }
    if (open_ >= story.size() || static_cast<int>(open_) >= reached) {
        drawBlank(gui.canvas, space, "This page is still to be written.");
        return;
    }
    gui.canvas.sprite("town_centre", cutBottom(space, 130), white.faded(0.85F));
    drawHeading(gui.canvas, fmt::format("Night {}", open_ + 1), space);
    paragraph(gui.canvas, story[open_], space, bodyText.sized(18));
}

void JournalPage::showMaps(Gui& gui, Box space, PageStack& pages) {
    const std::vector<MapPlayed>& maps = view_.profile.progress.maps;
    if (maps.empty()) drawBlank(gui.canvas, space, "The maps that you play are kept here.");
    const ScrollingRows rows(gui, cutLeft(space, 390, 12), maps.size(), rowHeight);
    for (std::size_t row = 0; row < maps.size(); ++row) {
        const Interaction interaction = listRow(gui, rows.box(row), rows.visible(row));
        if (interaction.focused) open_ = row;
        if (interaction.activated) {
            pages.open<OldMapPage>(maps[row]);
            gui.feedback.sound = InterfaceSound::Page;
        }
        if (!rows.visible(row)) continue;
        Box line = inset(rows.box(row), 12, 0);
        label(gui.canvas, recordOn(maps[row]), cutRight(line, 130), smallText, Align::Right);
        label(gui.canvas, titled(maps[row].name), line, boldText);
    }
    if (open_ >= maps.size()) return;
    label(gui.canvas, "Choose a map to unfold it.", cutBottom(space, 40), smallText, Align::Centre);
    preview_.draw(gui.canvas, maps[open_].overview, space);
}

void JournalPage::showNotes(Gui& gui, Box space) {
    const std::span<const FieldNote> notes = fieldNotes();
    const ScrollingRows rows(gui, cutLeft(space, 200, 20), notes.size(), 44);
    for (std::size_t note = 0; note < notes.size(); ++note) {
        if (listRow(gui, rows.box(note), rows.visible(note)).focused) open_ = note;
        if (note == open_) fillBox(gui.canvas, inset(rows.box(note), 0, 1), 6, ink.faded(0.09F));
        Box line = inset(rows.box(note), 10, 8);
        gui.canvas.sprite(notes[note].icon, cutLeft(line, 28, 8));
        label(gui.canvas, notes[note].title, line, boldText.sized(15));
    }
    const FieldNote& note = notes[std::min(open_, notes.size() - 1)];
    const auto count = static_cast<std::size_t>(
        std::ranges::count_if(note.pictures, [](std::string_view name) { return !name.empty(); }));
    const Box foot = centredIn(cutBottom(space, 110), {112 * static_cast<float>(count), 90});
    for (std::size_t picture = 0; picture < count; ++picture)
        gui.canvas.sprite(note.pictures[picture], columnOf(foot, picture, count, 12));
    drawHeading(gui.canvas, note.title, space);
    for (std::string_view text = note.text; !text.empty(); cutTop(space, 10)) {
        const std::size_t end = std::min(text.find('\n'), text.size());
        paragraph(gui.canvas, text.substr(0, end), space, bodyText);
        text.remove_prefix(std::min(end + 1, text.size()));
    }
}

void JournalPage::show(Gui& gui, PageStack& pages) {
    Box space = drawSheet(gui.canvas, {780, 584}, "Journal");
    if (view_.pressed(gui, Action::Journal)) close();
    if (tabs(gui, cutTop(space, 40, spacing), journalTabs, tab_)) {
        const int tonight = std::min(view_.scene->standing.night, static_cast<int>(view_.scene->rules.story.size()));
        open_ = static_cast<JournalTab>(tab_) == JournalTab::Story ? std::max(tonight - 1, 0) : 0;
    }
    Box footer = cutBottom(space, buttonHeight, 8);
    switch (static_cast<JournalTab>(tab_)) {
    case JournalTab::Quests: showQuests(gui, space); break;
    case JournalTab::Bestiary: showBestiary(gui, space); break;
    case JournalTab::Story: showStory(gui, space); break;
    case JournalTab::Maps: showMaps(gui, space, pages); break;
    case JournalTab::Notes: showNotes(gui, space); break;
    case JournalTab::Cards: showCardIndex(gui, space, *view_.scene, open_); break;
    }
    if (backButton(gui, footer)) close();
}

} // namespace stockade::ui
