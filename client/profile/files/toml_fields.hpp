#pragma once

#include <fmt/core.h>
#include <toml++/toml.h>

#include <concepts>
#include <set>
#include <string>
#include <vector>

// Reading and writing the values of a profile's TOML files by their dotted paths, such as "sound.volume".
namespace stockade {

/// What is wrong with a file, by line.
class FileFaults {
public:
    static constexpr std::size_t maxListed = 100;

    explicit FileFaults(std::string fileName) : fileName_(std::move(fileName)) {}

    void add(const toml::source_region& place, const std::string& text);
    /// Each as "FILE:LINE: TEXT", in the file's order. A last one counts those beyond maxListed.
    [[nodiscard]] std::vector<std::string> listed() const;

private:
    std::string fileName_;
    std::set<std::pair<unsigned, std::string>> faults_;
};

/// Throws BadInput, which begins with `fileName`, if the text is not TOML or is of a later version.
[[nodiscard]] toml::table parseVersioned(std::string_view text, const std::string& fileName, int latest = 1);

/// Keys ignore letter case. A value that is missing or bad leaves its variable alone, and a bad one is noted.
class FieldReader {
public:
    FieldReader(const toml::node& table, FileFaults& faults) : table_(table), faults_(faults) {}

    void field(std::string_view path, bool& value) const;
    /// Also takes a list of bytes, which is how FieldWriter stores a file's name that is not UTF-8.
    void field(std::string_view path, std::string& value) const;

    template <std::signed_integral Number>
    void field(std::string_view path, Number& value, std::int64_t least, std::int64_t most) const {
        const toml::node* node = find(path);
        if (node == nullptr) return;
        const auto number = node->is_number() ? node->value<std::int64_t>() : std::nullopt;
        if (!number || *number < least || *number > most) {
            return refuse(*node, path, fmt::format("a whole number from {} to {}", least, most));
        }
        value = static_cast<Number>(*number);
    }

    /// Reads a text value and parses it with `named`.
    template <class Value, class Named>
    void name(std::string_view path, Value& value, Named named, std::string_view expected) const {
        const toml::node* node = find(path);
        if (node == nullptr) return;
        const auto found = named(node->value_or(std::string_view()));
        if (!found) return refuse(*node, path, expected);
        value = *found; // NOLINT(bugprone-optional-value-conversion): only some values are optional.
    }

    /// Reads a list of texts. A single text counts as a list of one.
    [[nodiscard]] std::vector<std::string> texts(std::string_view path) const;
    [[nodiscard]] std::vector<FieldReader> items(std::string_view path) const;
    /// Null if it is missing.
    [[nodiscard]] const toml::node* find(std::string_view path) const;
    void refuse(const toml::node& node, std::string_view path, std::string_view expected) const;

private:
    const toml::node& table_;
    FileFaults& faults_;
};

/// Has the same field() calls as FieldReader, so that one list of fields serves for reading and writing.
class FieldWriter {
public:
    explicit FieldWriter(int version = 1);

    void field(std::string_view path, std::string value);

    template <class Value>
    void field(std::string_view path, Value value, std::int64_t /*least*/ = 0, std::int64_t /*most*/ = 0) {
        tableOf(path).insert(path.substr(path.find('.') + 1), std::move(value));
    }

    [[nodiscard]] std::string text() const;

private:
    toml::table& tableOf(std::string_view path);

    toml::table root_;
};

} // namespace stockade
