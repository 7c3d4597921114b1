#include "client/profile/files/toml_fields.hpp"

#include "client/profile/files/utf8.hpp"
#include "shared/world/errors/bad_input.hpp"
#include "shared/world/rules.hpp"

#include <sstream>

namespace stockade {
namespace {

constexpr int maxDotsInLine = 1000;

/// toml++ follows a dotted key by recursion, with no limit of its own.
void refuseDeepKeys(std::string_view text, const std::string& fileName) {
    int line = 1;
    int dots = 0;
    for (const char byte : text) {
        line += byte == '\n' ? 1 : 0;
        dots = byte == '\n' ? 0 : dots + (byte == '.' ? 1 : 0);
        if (dots > maxDotsInLine)
            throw BadInput(fmt::format("{}:{}: more than {} dots in a line", fileName, line, maxDotsInLine));
    }
}

std::optional<std::string> listedBytes(const toml::node& node) {
    if (!node.is_array()) return std::nullopt;
    std::string bytes;
    for (const toml::node& item : *node.as_array()) {
        const std::optional<std::uint8_t> byte = item.is_integer() ? item.value<std::uint8_t>() : std::nullopt;
        if (!byte) return std::nullopt;
        bytes += static_cast<char>(*byte);
    }
    return bytes;
}

} // namespace

void FileFaults::add(const toml::source_region& place, const std::string& text) {
    faults_.emplace(place.begin.line, text);
}

std::vector<std::string> FileFaults::listed() const {
    std::vector<std::string> lines;
    for (const auto& [line, text] : faults_) {
        if (lines.size() == maxListed) {
            lines.push_back(fmt::format("{}: and {} more", fileName_, faults_.size() - maxListed));
            break;
        }
        lines.push_back(fmt::format("{}:{}: {}", fileName_, line, text));
    }
    return lines;
}

toml::table parseVersioned(std::string_view text, const std::string& fileName, int latest) {
    refuseDeepKeys(text, fileName);
    try {
        toml::table table = toml::parse(text);
        FileFaults faults(fileName);
        int version = 1;
        FieldReader(table, faults).field("version", version, 1, std::numeric_limits<int>::max());
        if (!faults.listed().empty()) throw BadInput(faults.listed().front());
        if (version > latest) throw BadInput(fileName + ": written by a later version of Stockade");
        return table;
    } catch (const toml::parse_error& error) {
        throw BadInput(fmt::format("{}:{}: {}", fileName, error.source().begin.line, error.description()));
    }
}

void FieldReader::field(std::string_view path, bool& value) const {
    const toml::node* node = find(path);
    if (node == nullptr) return;
    if (!node->is_boolean()) return refuse(*node, path, "true or false");
    value = node->ref<bool>();
}

void FieldReader::field(std::string_view path, std::string& value) const {
    const toml::node* node = find(path);
    if (node == nullptr) return;
    const std::optional<std::string> text = node->is_string() ? node->value<std::string>() : listedBytes(*node);
    if (!text) return refuse(*node, path, "text in quotes");
    value = *text;
}

std::vector<std::string> FieldReader::texts(std::string_view path) const {
    if (const toml::node* node = find(path); node != nullptr && node->is_string()) return {node->ref<std::string>()};
    std::vector<std::string> texts;
    for (const FieldReader& item : items(path)) {
        if (item.table_.is_string()) {
            texts.push_back(item.table_.ref<std::string>());
        } else {
            refuse(item.table_, path, "a list of texts in quotes");
        }
    }
    return texts;
}

std::vector<FieldReader> FieldReader::items(std::string_view path) const {
    std::vector<FieldReader> items;
    const toml::node* node = find(path);
    if (node != nullptr && !node->is_array()) refuse(*node, path, "a list");
    if (node == nullptr || !node->is_array()) return items;
    for (const toml::node& item : *node->as_array()) items.emplace_back(item, faults_);
    return items;
}

const toml::node* FieldReader::find(std::string_view path) const {
    const std::size_t dot = path.rfind('.');
    const toml::node* parent = dot == std::string_view::npos ? &table_ : find(path.substr(0, dot));
    if (parent == nullptr) return nullptr;
    if (!parent->is_table()) {
        refuse(*parent, parent == &table_ ? "each item" : path.substr(0, dot), "a table");
        return nullptr;
    }
    for (const auto& [key, node] : *parent->as_table()) {
        if (canonicalName(key.str()) == path.substr(dot + 1)) return &node;
    }
    return nullptr;
}

void FieldReader::refuse(const toml::node& node, std::string_view path, std::string_view expected) const {
    faults_.add(node.source(), fmt::format("{} must be {}", path, expected));
}

FieldWriter::FieldWriter(int version) : root_{{"version", version}} {}

toml::table& FieldWriter::tableOf(std::string_view path) {
    const std::size_t dot = path.find('.');
    if (dot == std::string_view::npos) return root_;
    return *root_.emplace<toml::table>(path.substr(0, dot)).first->second.as_table();
}

void FieldWriter::field(std::string_view path, std::string value) {
    if (validUtf8(value) == value) return field<std::string>(path, std::move(value), 0, 0);
    toml::array bytes;
    for (const char byte : value) bytes.push_back(int{static_cast<std::uint8_t>(byte)});
    field(path, std::move(bytes));
}

std::string FieldWriter::text() const {
    std::ostringstream text;
    text << toml::toml_formatter(root_,
                                 toml::format_flags::allow_unicode_strings | toml::format_flags::indent_array_elements)
         << '\n';
    return text.str();
}

} // namespace stockade
