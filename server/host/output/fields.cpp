#include "server/host/output/fields.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace stockade {
namespace {

using OrderedJson = nlohmann::ordered_json;

struct ToJson {
    OrderedJson operator()(const auto& plain) const { return plain; }
    OrderedJson operator()(const Fields& fields) const {
        OrderedJson object = OrderedJson::object();
        for (const Field& field : fields) object[std::string(field.name)] = std::visit(*this, field.value);
        return object;
    }
    OrderedJson operator()(const Rows& table) const {
        OrderedJson rows = OrderedJson::array();
        for (const Fields& row : table) rows.push_back((*this)(row));
        return rows;
    }
};

struct ToText {
    std::string_view separators; ///< Text with any of these in it is quoted.

    std::string operator()(const auto& plain) const { return fmt::to_string(plain); }
    std::string operator()(std::nullptr_t) const { return "-"; }
    std::string operator()(const Fields& fields) const { return asPairs(fields); }
    std::string operator()(const Rows& table) const { return fmt::format("({} rows)", table.size()); }
    std::string operator()(const std::vector<std::string>& list) const {
        return list.empty() ? "none" : (*this)(fmt::to_string(fmt::join(list, ", ")));
    }
    std::string operator()(const std::string& text) const {
        const std::string quoted = fmt::format("{:?}", text);
        const bool harmless = quoted.size() == text.size() + 2 && text.find_first_of(separators) == std::string::npos;
        return harmless && !text.empty() ? text : quoted;
    }
};

std::string columnsOf(std::string_view name, const Rows& table) {
    if (table.empty()) return fmt::format("{}: none\n", name);
    std::vector<std::vector<std::string>> lines(1);
    for (const Field& field : table.front()) lines.front().emplace_back(field.name);
    for (const Fields& row : table) {
        lines.emplace_back();
        for (const Field& field : row) lines.back().push_back(std::visit(ToText{}, field.value));
    }
    std::vector<std::size_t> widths(lines.front().size());
    for (const auto& line : lines) {
        // The last column is not padded.
        for (std::size_t at = 0; at + 1 < widths.size(); ++at) widths[at] = std::max(widths[at], line[at].size() + 2);
    }
    std::string text = fmt::format("{}:\n", name);
    for (const auto& line : lines) {
        text += "  ";
        for (std::size_t at = 0; at < widths.size(); ++at) text += fmt::format("{:{}}", line[at], widths[at]);
        text += '\n';
    }
    return text;
}

} // namespace

std::string asJson(const Fields& fields) {
    return ToJson{}(fields).dump(-1, ' ', true, OrderedJson::error_handler_t::replace);
}

std::string asPairs(const Fields& fields) {
    std::string text;
    for (const Field& field : fields) {
        text += fmt::format("{}{}={}", text.empty() ? "" : " ", field.name, std::visit(ToText{" ="}, field.value));
    }
    return text;
}

std::string asReport(const Fields& fields) {
    std::string text;
    for (const Field& field : fields) {
        const auto* table = std::get_if<Rows>(&field.value);
        text += table != nullptr ? columnsOf(field.name, *table)
                                 : fmt::format("{}: {}\n", field.name, std::visit(ToText{}, field.value));
    }
    return text;
}

void printResult(const Fields& fields, bool json) { fmt::print("{}", json ? asJson(fields) + '\n' : asReport(fields)); }

} // namespace stockade
