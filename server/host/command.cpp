#include "server/host/command.hpp"

#include <algorithm>
#include <iomanip>
#include <sstream>

namespace stockade {

std::vector<std::string> splitWords(const std::string& line) {
    std::istringstream stream(line);
    std::vector<std::string> words;
    for (std::string word; stream >> std::quoted(word);) words.push_back(word);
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
