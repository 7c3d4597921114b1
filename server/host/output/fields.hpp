#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// Named values on their way to a log, a terminal or a script. They are escaped here and nowhere else, so that what
// a player typed can never pass for a line, a field or a terminal's control code.
namespace stockade {

struct Field;
using Fields = std::vector<Field>;
/// Every row has the same names.
using Rows = std::vector<Fields>;

struct Field {
    using Value =
        std::variant<std::nullptr_t, bool, std::int64_t, double, std::string, std::vector<std::string>, Fields, Rows>;

    template <class Source>
    Field(std::string_view fieldName, Source source) : name(fieldName) {
        if constexpr (std::is_integral_v<Source> && !std::is_same_v<Source, bool>) {
            value = static_cast<std::int64_t>(source);
        } else if constexpr (std::is_same_v<Source, std::string_view>) {
            value = std::string(source);
        } else {
            value = std::move(source);
        }
    }

    std::string_view name; ///< A literal, or the name of a kind, which outlives it.
    Value value;
};

/// One object on one line, in ASCII.
[[nodiscard]] std::string asJson(const Fields& fields);
/// `name=value` pairs on one line.
[[nodiscard]] std::string asPairs(const Fields& fields);
/// A line for each field, and columns for a table.
[[nodiscard]] std::string asReport(const Fields& fields);

/// Prints a command's result on standard output.
void printResult(const Fields& fields, bool json);

} // namespace stockade
