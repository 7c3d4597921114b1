#include "shared/text/typed_text.hpp"

#include "shared/text/unicode.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>
#include <unicode/uchar.h>

#include <sstream>

namespace stockade {

std::string trimmedLowerCase(std::string_view text) {
    std::string result(trimmed(text, Trim::SpaceAndInvisible));
    for (char& letter : result) {
        if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    }
    return result;
}

std::vector<NumberedLine> linesUnderHeading(std::string_view text, std::string_view kind, std::string_view origin) {
    // Any kind of space parts words, and a line may end in CR, LF or both.
    icu::UnicodeString plain = decodeUtf8(text).findAndReplace(u"\r\n", u"\n").findAndReplace(u"\r", u"\n");
    for (int at = 0; at < plain.length(); ++at) {
        if (u_charType(plain[at]) == U_SPACE_SEPARATOR) plain.setCharAt(at, u' ');
    }

    std::vector<NumberedLine> lines;
    std::istringstream file(utf8Of(plain));
    std::string content;
    for (int number = 1; std::getline(file, content); ++number) {
        NumberedLine line{.number = number};
        std::istringstream words(trimmedLowerCase(content));
        for (std::string word; words >> word && !word.starts_with('#');) line.words.push_back(word);
        if (!line.words.empty()) lines.push_back(std::move(line));
    }

    const std::vector<std::string> heading = lines.empty() ? std::vector<std::string>{} : lines.front().words;
    if (heading.size() != 3 || heading[0] != "stockade" || heading[1] != kind) {
        throw BadInput(fmt::format("{0}: not a {1} file, which begins with \"stockade {1} 1\"", origin, kind));
    }
    if (heading[2] != "1") throw BadInput(fmt::format("{}: written by a newer version of Stockade", origin));
    lines.erase(lines.begin());
    return lines;
}

} // namespace stockade
