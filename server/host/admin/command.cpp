#include "server/host/admin/command.hpp"

#include "shared/text/player_text.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <iomanip>
#include <sstream>

namespace stockade {

std::function<void(const std::optional<std::string>&)> Command::onceStored(Fields fields,
                                                                           std::string_view consequence) const {
    return [command = *this, fields = std::move(fields), consequence](const std::optional<std::string>& failure) {
        if (failure) return command.fail(fmt::format("not stored: {}{}", *failure, consequence));
        command.answer({.fields = fields});
    };
}

std::string textOf(std::span<const std::string> words) { return cleanChat(fmt::to_string(fmt::join(words, " "))); }

int countIn(std::string_view word, int most) {
    int count = 0;
    const char* end = std::from_chars(word.data(), word.data() + word.size(), count).ptr;
    if (end == word.data() + word.size() && count >= 1 && count <= most) return count;
    throw BadInput(fmt::format("expected a number from 1 to {}, not {}", most, word));
}

std::vector<std::string> splitWords(const std::string& line) {
    std::istringstream stream(line);
    std::vector<std::string> words;
    // A quote that is never closed holds the rest of the line.
    while (!(stream >> std::ws).eof()) stream >> std::quoted(words.emplace_back());
    return words;
}

std::string quoteWords(const std::vector<std::string>& words) {
    std::ostringstream stream;
    for (const std::string& word : words) stream << std::quoted(word) << ' ';
    std::string line = stream.str();
    std::replace(line.begin(), line.end(), '\n', ' ');
    return line;
}

} // namespace stockade
