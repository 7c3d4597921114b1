#include "server/content/tiled/document.hpp"

#include "server/content/tiled/json_tree.hpp"
#include "server/content/tiled/xml_tree.hpp"
#include "shared/world/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace stockade::tiled {

std::string_view Element::content() const { return node_->content ? node_->content->text : std::string_view(); }

std::optional<Element> Element::child(std::string_view tag) const {
    for (const Node* node = node_->firstChild; node != nullptr; node = node->next) {
        if (*node->tag == tag) return Element(*document_, *node);
    }
    return std::nullopt;
}

std::string Element::name(const char* key) const {
    const std::string_view value = text(key);
    if (value.size() > longestName) {
        failIn(key, fmt::format("{} is longer than the limit of {} bytes", key, longestName));
    }
    return withoutControls(value);
}

std::optional<bool> Element::flag(const char* key) const {
    const std::string_view written = text(key);
    if (written.empty()) return std::nullopt;
    const std::optional<bool> value = truthIn(written);
    if (!value) failIn(key, fmt::format("{} is {}, but must be 0, 1, false or true", key, excerpt(written)));
    return value;
}

std::optional<double> Element::number(const char* key, double least, double most) const {
    const std::string_view written = text(key);
    if (written.empty()) return std::nullopt;
    const std::optional<double> value = numberIn(written);
    if (!value || *value < least || *value > most) {
        failIn(key, fmt::format("{} is {}, but must be a number from {} to {}", key, excerpt(written), least, most));
    }
    return value;
}

std::optional<std::int64_t> Element::whole(const char* key, std::int64_t least, std::int64_t most) const {
    const std::optional<double> value = number(key, static_cast<double>(least), static_cast<double>(most));
    if (!value) return std::nullopt;
    if (*value != std::floor(*value)) failIn(key, fmt::format("{} is {}, but must be a whole number", key, *value));
    return static_cast<std::int64_t>(*value);
}

int Element::required(const char* key, int least, int most) const {
    const std::optional<std::int64_t> value = whole(key, least, most);
    if (!value) fail(fmt::format("{} is missing", key));
    return static_cast<int>(*value);
}

std::filesystem::path Element::file(const char* key) const { return document_->path().parent_path() / text(key); }

std::string Element::className() const { return canonicalName(name(text("class").empty() ? "type" : "class")); }

void Element::failIn(const char* key, std::string_view problem) const {
    failOnLine(node_->attribute(key).line, problem);
}

void Element::failInContent(std::size_t offset, std::string_view problem) const {
    const auto lines = static_cast<int>(std::ranges::count(content().substr(0, offset), '\n'));
    failOnLine(node_->content ? node_->content->line + lines : node_->line, problem);
}

void Element::failOnLine(int line, std::string_view problem) const {
    // Data is told by its layer's name, which is what its author sees in Tiled.
    const Node* owner = node_;
    while (owner->parent != nullptr && (*owner->tag == "chunk" || *owner->tag == "data")) owner = owner->parent;

    const Element known(*document_, *owner);
    std::string label(known.tag());
    if (!known.text("name").empty()) {
        label += " " + excerpt(known.text("name"));
    } else if (numberIn(known.text("id"))) {
        label += fmt::format(" {}", known.text("id"));
    }
    failAt(document_->path(), line, fmt::format("{}: {}", label, problem));
}

Document::Document(Input& input, const char* rootTag) : path_(input.path()) {
    using namespace std::string_view_literals;
    const std::string_view head = input.peek();
    const std::size_t start = head.find_first_not_of(" \t\r\n\0\xEF\xBB\xBF\xFE\xFF"sv); // With byte order marks.
    if (start == std::string_view::npos) input.fail(1, "the file is empty");
    const bool wide = head.substr(0, 4).find('\0') != std::string_view::npos;
    const char first = head[start];
    if (first != '<' && first != '{' && first != '[') input.fail(1, "this is neither XML nor JSON");
    if (first != '<' && wide) input.fail(1, fmt::format("{}, not as UTF-16", notUtf8));

    const std::string_view blanks = head.substr(0, wide ? 0 : start);
    input.skip(blanks.size());
    if (first == '<') {
        buildFromXml(input, tree_, 1 + static_cast<int>(std::ranges::count(blanks, '\n')), wide);
    } else {
        buildFromJson(input, tree_, rootTag);
    }
    if (root().tag() != rootTag) {
        input.fail(tree_.root().line,
                   fmt::format("a Tiled {} is needed here, but this is a {}", rootTag, excerpt(root().tag())));
    }
}

std::optional<double> numberIn(std::string_view text) {
    while (text.starts_with(' ') || text.starts_with('+')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    double value = 0;
    const auto [stop, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc{} && stop == text.end() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

std::optional<bool> truthIn(std::string_view text) {
    const std::string word = canonicalName(text);
    if (word == "1" || word == "true" || word == "yes") return true;
    if (word == "0" || word == "false" || word == "no") return false;
    return std::nullopt;
}

std::vector<std::string_view> partsOf(std::string_view text, char separator) {
    std::vector<std::string_view> parts;
    for (std::size_t end = 0; end != std::string_view::npos; text.remove_prefix(end + 1)) {
        end = text.find(separator);
        parts.push_back(text.substr(0, end));
    }
    return parts;
}

} // namespace stockade::tiled
