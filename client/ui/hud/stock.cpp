#include "client/ui/hud/stock.hpp"

#include "client/ui/widgets/theme.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {

std::string shortCount(int count) {
    if (count < 10'000) return std::to_string(count);
    if (count <= 999'000) return fmt::format("{}k", (count - 1) / 1000 + 1);
    return count <= 999'000'000 ? fmt::format("{}M", (count - 1) / 1'000'000 + 1) : "1G";
}

void drawPrice(Canvas& canvas, const Kind& kind, const Standing& standing, Box box, bool stacked) {
    constexpr TextStyle style{13, gold, Face::Bold};
    constexpr float icon = 16;
    const auto widthFor = [&](int amount) { return icon + 2 + canvas.width(shortCount(amount), style); };
    const float stone = kind.stone > 0 ? widthFor(kind.stone) : 0;
    const float height = stacked && stone > 0 ? 2 * icon : icon;
    box = centredIn(box, {stacked ? std::max(widthFor(kind.cost), stone) : widthOf(box), height});
    const auto draw = [&](std::string_view sprite, int amount, int stock) {
        Box part = stacked ? cutTop(box, icon) : cutLeft(box, widthFor(amount), 8);
        canvas.sprite(sprite, cutLeft(part, icon, 2));
        label(canvas, shortCount(amount), part, style.in(stock >= amount ? gold : blood));
    };
    draw("icon.wood", kind.cost, standing.wood);
    if (kind.stone > 0) draw("icon.stone", kind.stone, standing.stone);
}

} // namespace stockade::ui
