#include "client/render/text/shaping.hpp"

#include "shared/text/graphemes.hpp"

#include <fribidi.h>
#include <hb.h>
#include <unicode/uchar.h>

#include <algorithm>
#include <span>

namespace stockade {
namespace {

using ShapingBuffer = std::unique_ptr<hb_buffer_t, decltype(&hb_buffer_destroy)>;

/// At first one grapheme, and then all those in a row that can be shaped together.
struct TextRun {
    std::size_t start = 0; ///< Offsets in the text.
    std::size_t end = 0;
    std::u32string visible; ///< The characters that need a glyph, which joiners and selectors do not.
    Presentation presentation = Presentation::Text;
    bool letter = false; ///< It has a script of its own, as digits and punctuation do not.
    hb_script_t script = HB_SCRIPT_COMMON;
    FriBidiLevel level = 0; ///< Odd from right to left.
    const Font* font = nullptr;
};

/// A line as a whole runs from right to left only if all of its letters do, so that a Hebrew name does not reverse
/// the sentence round it.
std::vector<FriBidiLevel> levelsOf(std::span<const hb_glyph_info_t> characters) {
    const auto count = static_cast<FriBidiStrIndex>(characters.size());
    std::vector<FriBidiChar> points(count);
    std::ranges::transform(characters, points.begin(), &hb_glyph_info_t::codepoint);
    std::vector<FriBidiCharType> types(count);
    std::vector<FriBidiBracketType> brackets(count);
    std::vector<FriBidiLevel> levels(count);
    fribidi_get_bidi_types(points.data(), count, types.data());
    FriBidiParType direction = std::ranges::count(types, FRIBIDI_TYPE_LTR) > 0 ? FRIBIDI_PAR_LTR : FRIBIDI_PAR_WLTR;
    fribidi_get_bracket_types(points.data(), count, types.data(), brackets.data());
    if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), count, &direction, levels.data()) == 0) {
        std::ranges::fill(levels, 0);
    }
    return levels;
}

void addCharacter(TextRun& grapheme, hb_codepoint_t character) {
    constexpr hb_codepoint_t textSelector = 0xFE0E;
    constexpr hb_codepoint_t emojiSelector = 0xFE0F;
    const auto is = [&](UProperty property) { return u_hasBinaryProperty(static_cast<UChar32>(character), property); };
    if (!is(UCHAR_DEFAULT_IGNORABLE_CODE_POINT)) grapheme.visible += static_cast<char32_t>(character);
    if (is(UCHAR_EMOJI_PRESENTATION) || character == emojiSelector) grapheme.presentation = Presentation::Emoji;
    if (character == textSelector) grapheme.presentation = Presentation::Text;
    const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), character);
    if (grapheme.letter || script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED) return;
    grapheme.letter = true;
    grapheme.script = script;
}

/// What has no script of its own takes that of the letter before it, or else of the first letter.
std::vector<TextRun> graphemesOf(std::string_view text, hb_buffer_t* buffer) {
    hb_buffer_add_utf8(buffer, text.data(), static_cast<int>(text.size()), 0, -1);
    const std::span<const hb_glyph_info_t> characters(hb_buffer_get_glyph_infos(buffer, nullptr),
                                                      hb_buffer_get_length(buffer));
    const std::vector<FriBidiLevel> levels = levelsOf(characters);
    std::vector<TextRun> graphemes;
    for (std::size_t row = 0; row < characters.size(); ++row) {
        const std::size_t start = graphemes.empty() ? 0 : graphemes.back().end;
        if (characters[row].cluster >= start) {
            graphemes.push_back(
                {.start = start, .end = graphemeAfter(text, characters[row].cluster), .level = levels[row]});
        }
        addCharacter(graphemes.back(), characters[row].codepoint);
    }
    const auto first = std::ranges::find(graphemes, true, &TextRun::letter);
    hb_script_t script = first == graphemes.end() ? HB_SCRIPT_COMMON : first->script;
    for (TextRun& grapheme : graphemes) {
        if (grapheme.letter) script = grapheme.script;
        grapheme.script = script;
    }
    return graphemes;
}

const Font* fontWith(FontSet& fonts, std::u32string_view characters, Typeface face) {
    if (fonts.usual(face).has(characters)) return &fonts.usual(face);
    // The serif typeface has few alphabets, and the others do not mix with thin serifs.
    if (face == Typeface::Title) return fontWith(fonts, characters, Typeface::Bold);
    return fonts.fallback(characters, face, Presentation::Text);
}

/// For graphemes of one script. Letters from two fonts would not join, so one font is sought for all.
void chooseFonts(FontSet& fonts, std::span<TextRun> graphemes, Typeface face) {
    std::u32string letters;
    for (const TextRun& grapheme : graphemes) {
        if (grapheme.letter) letters += grapheme.visible;
    }
    const Font* shared = fontWith(fonts, letters, face);
    for (TextRun& grapheme : graphemes) {
        const Font*& font = grapheme.font;
        if (grapheme.presentation == Presentation::Emoji) {
            font = fonts.fallback(grapheme.visible, face, Presentation::Emoji);
        }
        const bool suitsShared = grapheme.letter || !fonts.usual(face).has(grapheme.visible);
        if (font == nullptr && shared != nullptr && suitsShared && shared->has(grapheme.visible)) font = shared;
        if (font == nullptr) font = fontWith(fonts, grapheme.visible, face);
        if (font == nullptr) font = fontWith(fonts, grapheme.visible.substr(0, 1), face);
        if (font == nullptr) font = &fonts.usual(face);
    }
}

std::vector<TextRun> runsOf(FontSet& fonts, std::vector<TextRun> graphemes, Typeface face) {
    for (auto first = graphemes.begin(); first != graphemes.end();) {
        const auto last =
            std::find_if(first, graphemes.end(), [&](const TextRun& each) { return each.script != first->script; });
        chooseFonts(fonts, {first, last}, face);
        first = last;
    }
    std::vector<TextRun> runs;
    for (TextRun& next : graphemes) {
        if (!runs.empty() && runs.back().font == next.font && runs.back().script == next.script &&
            runs.back().level == next.level) {
            runs.back().end = next.end;
        } else {
            runs.push_back(std::move(next));
        }
    }
    return runs;
}

/// Rule L2 of UAX #9: from the highest level down, each stretch of that level or higher is reversed.
void putInVisualOrder(std::vector<TextRun>& runs) {
    for (int level = std::ranges::max_element(runs, {}, &TextRun::level)->level; level > 0; --level) {
        const auto within = [level](const TextRun& run) { return run.level >= level; };
        for (auto first = std::ranges::find_if(runs, within); first != runs.end();) {
            const auto last = std::find_if_not(first, runs.end(), within);
            std::reverse(first, last);
            first = std::find_if(last, runs.end(), within);
        }
    }
}

void appendRun(ShapedLine& line, std::string_view text, const TextRun& run, hb_buffer_t* buffer) {
    const bool rightToLeft = run.level % 2 != 0;
    hb_buffer_clear_contents(buffer);
    hb_buffer_add_utf8(buffer, text.data(), static_cast<int>(text.size()), static_cast<unsigned>(run.start),
                       static_cast<int>(run.end - run.start));
    hb_buffer_set_direction(buffer, rightToLeft ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(buffer, run.script);
    hb_buffer_set_flags(buffer, run.start == 0 ? HB_BUFFER_FLAG_BOT : HB_BUFFER_FLAG_DEFAULT);
    hb_shape(run.font->shaping(), buffer, nullptr, 0);

    const hb_glyph_info_t* glyphs = hb_buffer_get_glyph_infos(buffer, nullptr);
    const hb_glyph_position_t* places = hb_buffer_get_glyph_positions(buffer, nullptr);
    const auto ems = [](hb_position_t units) { return static_cast<float>(units) / Font::unitsPerEm; };
    for (unsigned row = 0; row < hb_buffer_get_length(buffer); ++row) {
        const hb_glyph_position_t& place = places[row];
        line.glyphs.push_back({run.font, glyphs[row].codepoint, glyphs[row].cluster, line.width, ems(place.x_advance),
                               Vec2{ems(place.x_offset), -ems(place.y_offset)}, rightToLeft});
        line.width += ems(place.x_advance);
    }
}

} // namespace

ShapedLine shapeLine(FontSet& fonts, std::string_view text, Typeface face) {
    ShapedLine line{.bytes = text.size()};
    const ShapingBuffer buffer(hb_buffer_create(), hb_buffer_destroy);
    std::vector<TextRun> runs = runsOf(fonts, graphemesOf(text.empty() ? "" : text, buffer.get()), face);
    if (runs.empty()) return line;
    putInVisualOrder(runs);
    for (const TextRun& run : runs) appendRun(line, text, run, buffer.get());
    return line;
}

float ShapedLine::caretAt(std::size_t offset) const {
    std::size_t start = 0;
    std::size_t end = bytes;
    for (const ShapedGlyph& glyph : glyphs) {
        if (glyph.cluster < offset) start = std::max(start, glyph.cluster);
        if (glyph.cluster >= offset && glyph.cluster > 0) end = std::min(end, glyph.cluster);
    }
    const auto first = std::ranges::find(glyphs, start, &ShapedGlyph::cluster);
    if (first == glyphs.end()) return 0;
    float across = 0;
    for (auto glyph = first; glyph != glyphs.end() && glyph->cluster == start; ++glyph) across += glyph->advance;
    // A caret may stand inside a ligature, such as that of f and i.
    const float share = static_cast<float>(std::min(offset, end) - start) / static_cast<float>(end - start);
    return first->pen + across * (first->rightToLeft ? 1 - share : share);
}

} // namespace stockade
