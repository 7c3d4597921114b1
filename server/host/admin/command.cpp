#include "server/host/admin/command.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace stockade {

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
