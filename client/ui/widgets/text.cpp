#include "client/ui/widgets/text.hpp"

#include "client/ui/widgets/layout.hpp"
#include "shared/text/graphemes.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::ui {
namespace {

constexpr std::string_view ellipsis = "…";
/// Text is cut to these lengths, which are more than any screen shows, to bound the cost of what a server sends.
constexpr std::size_t maxLineBytes = 400;
constexpr std::size_t maxParagraphBytes = 4000;

/// Between graphemes, unless the first alone is too long.
std::string_view cutTo(std::string_view text, std::size_t bytes) {
    if (text.size() <= bytes) return text;
    const std::size_t end = graphemeBefore(text, bytes + 1);
    return text.substr(0, end > 0 ? end : bytes);
}

} // namespace

std::string_view startThatFits(Canvas& canvas, std::string_view text, float width, TextStyle style) {
    std::size_t fits = graphemeAfter(text, 0);
    std::size_t tooLong = std::min(text.size(), maxLineBytes) + 1;
    while (true) {
        std::size_t middle = graphemeAfter(text, std::max(fits, (fits + tooLong) / 2 - 1));
        if (middle >= tooLong) middle = graphemeAfter(text, fits);
        if (middle <= fits || middle >= tooLong) return text.substr(0, fits);
        (canvas.width(text.substr(0, middle), style) <= width ? fits : tooLong) = middle;
    }
}

void label(Canvas& canvas, std::string_view text, Box box, TextStyle style, Align align) {
    const float room = widthOf(box) + 0.01F;
    std::string shown(cutTo(text, maxLineBytes));
    float width = canvas.width(shown, style);
    if (width > room) {
        style.size = std::max({std::floor(style.size * room / width), style.size * 0.8F, std::min(style.size, 12.0F)});
        width = canvas.width(shown, style);
    }
    if (width > room) {
        shown.resize(startThatFits(canvas, shown, room - canvas.width(ellipsis, style), style).size());
        shown += ellipsis;
        width = canvas.width(shown, style);
    }
    const float slack = align == Align::Left ? 0 : (widthOf(box) - width) / (align == Align::Centre ? 2.0F : 1.0F);
    canvas.text(shown, {box.min.x + slack, box.centre().y}, style);
}

std::vector<std::string_view> wrap(Canvas& canvas, std::string_view text, float width, TextStyle style) {
    std::vector<std::string_view> lines;
    text = cutTo(text, maxParagraphBytes);
    while (!text.empty()) {
        const std::string_view whole = text.substr(0, text.find('\n'));
        std::string_view line = startThatFits(canvas, whole, width, style);
        if (const std::size_t space = whole.rfind(' ', line.size()); line != whole && space != std::string_view::npos) {
            line = whole.substr(0, space);
        } else if (const std::size_t slash = line.rfind('/'); line != whole && slash != std::string_view::npos) {
            line = line.substr(0, slash + 1);
        }
        lines.push_back(line);
        text.remove_prefix(line.size());
        if (text.starts_with(' ') || text.starts_with('\n')) text.remove_prefix(1);
    }
    return lines;
}

float paragraphHeight(Canvas& canvas, std::string_view text, float width, TextStyle style) {
    return static_cast<float>(wrap(canvas, text, width, style).size()) * style.lineHeight();
}

void paragraph(Canvas& canvas, std::string_view text, Box& space, TextStyle style, Align align) {
    const std::vector<std::string_view> lines = wrap(canvas, text, widthOf(space), style);
    const auto roomForLine = [&] { return heightOf(space) >= style.lineHeight() - 0.5F; };
    for (std::size_t line = 0; line < lines.size() && roomForLine(); ++line) {
        const Box strip = cutTop(space, style.lineHeight());
        const bool cut = line + 1 < lines.size() && !roomForLine();
        label(canvas, fmt::format("{}{}", lines[line], cut ? ellipsis : ""), strip, style, align);
    }
}

} // namespace stockade::ui
