#include "client/ui/menus/credits_page.hpp"

#include "client/ui/widgets/widgets.hpp"

namespace stockade::ui {
namespace {

struct Credit {
    std::string_view sprite;
    std::string_view what;
    std::string_view who;
};

constexpr std::array<Credit, 7> credits{{
    {"stalker", "The stalker", "TemplarGFX"},
    {"spitter", "The spitter", "Nathan Ranney"},
    {"wisp", "The wisp", "Ian Martin"},
    {"brute", "The brute and the lumberjack", "The Hero Worship development log"},
    {"ranger", "The scout and the ranger", "An unsigned student's arena shooter"},
    {"book.0", "The journal and the paper map", "Secrets of Grindea"},
    {"icon.star", "Mastery", "Ian Martin's Plethora"},
}};

} // namespace

void CreditsPage::show(Gui& gui, PageStack& /*pages*/) {
    Canvas& canvas = gui.canvas;
    Box space = drawSheet(canvas, {760, 584}, title());
    if (backButton(gui, space)) close();
    drawHeading(canvas, "After the published designs of", space);
    for (const Credit& credit : credits) {
        Box row = cutTop(space, 36);
        canvas.sprite(credit.sprite, cutLeft(row, 40, spacing).grown(-1));
        label(canvas, credit.what, cutLeft(row, 275), bodyText);
        label(canvas, credit.who, row, boldText);
    }
    cutTop(space, spacing);
    drawHeading(canvas, "Made with", space);
    paragraph(
        canvas,
        "SFML, OpenAL Soft, ALSA, SDL, FreeType, HarfBuzz, Fontconfig, FriBidi, xkbcommon, ICU, "
        "ENet, libsodium, libuv, miniupnpc, GNU libmicrohttpd, "
        "prometheus-cpp, SQLite, SQLiteCpp, cereal, toml++, JSON for Modern C++, Expat, pugixml, zlib, Zstandard, "
        "libpng, mimalloc, CLI11, fmt, spdlog and Tiled, each under its own licence.\n"
        "Stockade, its art and its sounds are free to use under the MIT licence.",
        space, smallText);
}

} // namespace stockade::ui
