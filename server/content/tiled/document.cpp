#include "server/content/tiled/document.hpp"

#include "server/content/tiled/json_tree.hpp"
#include "server/content/tiled/limits.hpp"
#include "shared/world/bad_input.hpp"
#include "shared/world/rules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace stockade::tiled {
std::optional<Element> Element::child(const char* tag) const {
    const pugi::xml_node found = node_.child(tag);
    return found.empty() ? std::nullopt : std::optional(Element(*document_, found));
}

std::string Element::name(const char* key) const {
    const std::string_view value = text(key);
    if (value.size() > longestName) fail(fmt::format("{} is longer than the limit of {} bytes", key, longestName));
    return withoutControls(value);
}

std::optional<bool> Element::flag(const char* key) const {
    return text(key).empty() ? std::nullopt : std::optional(node_.attribute(key).as_bool());
}

std::optional<double> Element::number(const char* key, double least, double most) const {
    const std::string_view written = text(key);
    if (written.empty()) return std::nullopt;
    const std::optional<double> value = numberIn(written);
    if (!value || *value < least || *value > most) {
        fail(fmt::format("{} is {}, but must be a number from {} to {}", key, excerpt(written), least, most));
    }
    return value;
}

std::optional<std::int64_t> Element::whole(const char* key, std::int64_t least, std::int64_t most) const {
    const std::optional<double> value = number(key, static_cast<double>(least), static_cast<double>(most));
    if (!value) return std::nullopt;
    if (*value != std::floor(*value)) fail(fmt::format("{} is {}, but must be a whole number", key, *value));
    return static_cast<std::int64_t>(*value);
}

int Element::required(const char* key, int least, int most) const {
    const std::optional<std::int64_t> value = whole(key, least, most);
    if (!value) fail(fmt::format("{} is missing", key));
    return static_cast<int>(*value);
}

std::filesystem::path Element::file(const char* key) const { return document_->path().parent_path() / text(key); }

std::string Element::className() const { return canonicalName(name(text("class").empty() ? "type" : "class")); }

std::optional<Element> Element::property(std::string_view name) const {
    for (const pugi::xml_node node : node_.child("properties").children("property")) {
        const Element candidate(*document_, node);
        if (canonicalName(candidate.text("name")) == name && !candidate.text("value").empty()) return candidate;
    }
    return std::nullopt;
}

void Element::fail(std::string_view problem) const {
    // Data is told by its layer's name, which is what its author sees in Tiled.
    pugi::xml_node owner = node_;
    if (tag() == "chunk") owner = owner.parent();
    if (owner.name() == std::string_view("data")) owner = owner.parent();

    const Element known(*document_, owner);
    std::string label(known.tag());
    if (!known.text("name").empty()) {
        label += " " + excerpt(known.text("name"));
    } else if (numberIn(known.text("id"))) {
        label += fmt::format(" {}", known.text("id"));
    }
    document_->fail(node_.attribute(jsonOffsetKey).as_llong(node_.offset_debug()),
                    fmt::format("{}: {}", label, problem));
}

Document::Document(std::filesystem::path path, std::string text, const char* rootTag)
    : path_(std::move(path)), text_(std::move(text)) {
    const std::size_t start = text_.find_first_not_of(" \t\r\n\xEF\xBB\xBF");
    if (start == std::string::npos) fail(0, "the file is empty");
    if (text_[start] == '{') {
        if (const auto error = buildFromJson(text_, tree_.append_child(rootTag))) fail(error->offset, error->problem);
    } else if (const pugi::xml_parse_result result = tree_.load_buffer(text_.data(), text_.size()); !result) {
        if (result.status == pugi::status_no_document_element) fail(0, "this is neither XML nor JSON");
        const bool atEnd = text_.find('>', static_cast<std::size_t>(result.offset) + 1) == std::string::npos;
        fail(result.offset, fmt::format("broken XML: {}{}", result.description(), atEnd ? "; is it cut off?" : ""));
    }
    if (root().tag() != rootTag) {
        fail(start, fmt::format("a Tiled {} is needed here, but this is a {}", rootTag, excerpt(root().tag())));
    }
}

void Document::fail(std::ptrdiff_t offset, std::string_view problem) const {
    const auto end = text_.begin() + std::clamp<std::ptrdiff_t>(offset, 0, std::ssize(text_));
    throw BadInput(fmt::format("{}:{}: {}", path_.string(), 1 + std::count(text_.begin(), end, '\n'), problem));
}

std::optional<double> numberIn(std::string_view text) {
    while (text.starts_with(' ') || text.starts_with('+')) text.remove_prefix(1);
    while (text.ends_with(' ')) text.remove_suffix(1);
    double value = 0;
    const auto [stop, error] = std::from_chars(text.begin(), text.end(), value);
    return error == std::errc{} && stop == text.end() && std::isfinite(value) ? std::optional(value) : std::nullopt;
}

} // namespace stockade::tiled
