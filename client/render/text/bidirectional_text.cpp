#include "client/render/text/bidirectional_text.hpp"

#include <fribidi.h>

namespace stockade {

sf::String visualOrder(std::string_view text) {
    const sf::String written = sf::String::fromUtf8(text.begin(), text.end());
    std::basic_string<FriBidiChar> drawn(written.getSize(), 0);
    // Left to right as a whole, so that a name does not carry the sentence about it along.
    FriBidiParType direction = FRIBIDI_PAR_LTR;
    const auto count = static_cast<FriBidiStrIndex>(drawn.size());
    if (fribidi_log2vis(written.getData(), count, &direction, drawn.data(), nullptr, nullptr, nullptr) == 0)
        return written;
    std::erase(drawn, FRIBIDI_CHAR_FILL); // What a ligature leaves in place of its second letter.
    return drawn;
}

} // namespace stockade
