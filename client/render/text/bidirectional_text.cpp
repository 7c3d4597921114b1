// Bidirectional text.
//
// SFML draws code points from left to right as they are stored, which shows Hebrew and Arabic backward, and Arabic
// unjoined. FriBidi reorders a line by the Unicode Bidirectional Algorithm (UAX #9) and joins its letters.
//
// The result is only for drawing and measuring. Text is stored, compared and sent in its logical order.

#include "client/render/text/bidirectional_text.hpp"

#include <fribidi.h>

namespace stockade {

sf::String visualOrder(std::string_view text) {
    const sf::String written = sf::String::fromUtf8(text.begin(), text.end());
    std::basic_string<FriBidiChar> drawn(written.getSize(), 0);
    // The base direction is fixed, so that a right-to-left name does not reverse the sentence round it.
    FriBidiParType direction = FRIBIDI_PAR_LTR;
    const auto count = static_cast<FriBidiStrIndex>(drawn.size());
    if (fribidi_log2vis(written.getData(), count, &direction, drawn.data(), nullptr, nullptr, nullptr) == 0)
        return written;
    std::erase(drawn, FRIBIDI_CHAR_FILL); // What a ligature leaves in place of its second letter.
    return drawn;
}

} // namespace stockade
