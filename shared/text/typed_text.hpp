#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace stockade {

/// The text without the spaces and invisible characters around it, and with ASCII letters in lower case.
[[nodiscard]] std::string trimmedLowerCase(std::string_view text);

struct NumberedLine {
    int number = 0;
    std::vector<std::string> words; ///< In lower case.
};

/// The lines of a file after its heading "stockade KIND 1", less blank ones and # comments. Throws BadInput, naming
/// `origin`, for any other heading.
[[nodiscard]] std::vector<NumberedLine> linesUnderHeading(std::string_view text, std::string_view kind,
                                                          std::string_view origin);

} // namespace stockade
