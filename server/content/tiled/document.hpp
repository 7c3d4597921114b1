#pragma once

#include "server/content/spelling.hpp"
#include "server/content/tiled/input.hpp"
#include "server/content/tiled/tree.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace stockade::tiled {

class Document;

/// A part of a Tiled file, named as in the XML format. What its accessors refuse is BadInput with the file and line.
class Element {
public:
    Element(const Document& document, const Node& node) : document_(&document), node_(&node) {}

    [[nodiscard]] std::string_view tag() const { return *node_->tag; }
    [[nodiscard]] std::string_view content() const;
    [[nodiscard]] std::optional<Element> child(std::string_view tag) const;

    template <class Visit>
    void forEachChild(Visit visit) const {
        for (const Node* node = node_->firstChild; node != nullptr; node = node->next) {
            visit(Element(*document_, *node));
        }
    }
    template <class Visit>
    void forEach(std::string_view wanted, Visit visit) const {
        forEachChild([&](const Element& element) {
            if (element.tag() == wanted) visit(element);
        });
    }

    /// Attributes. One that is missing reads as empty.
    [[nodiscard]] std::string_view text(const char* key) const { return node_->attribute(key).value; }
    [[nodiscard]] std::string name(const char* key) const;
    [[nodiscard]] std::optional<bool> flag(const char* key) const;
    [[nodiscard]] std::optional<double> number(const char* key, double least, double most) const;
    [[nodiscard]] std::optional<std::int64_t> whole(const char* key, std::int64_t least, std::int64_t most) const;
    [[nodiscard]] int required(const char* key, int least, int most) const;
    /// A path, which is relative to this file.
    [[nodiscard]] std::filesystem::path file(const char* key) const;

    /// The class, which Tiled 1.9 alone saves under that name.
    [[nodiscard]] std::string className() const;

    [[noreturn]] void fail(std::string_view problem) const { failOnLine(node_->line, problem); }
    /// The same, with the line of one attribute, or of a place in the content.
    [[noreturn]] void failIn(const char* key, std::string_view problem) const;
    [[noreturn]] void failInContent(std::size_t offset, std::string_view problem) const;

private:
    [[noreturn]] void failOnLine(int line, std::string_view problem) const;

    const Document* document_;
    const Node* node_;
};

/// One file, XML or JSON, as a tree in the shape of the XML format.
class Document {
public:
    /// `rootTag` is what the file should be, such as "map", "tileset" or "template".
    Document(Input& input, const char* rootTag);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    [[nodiscard]] Element root() const { return {*this, tree_.root()}; }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }

private:
    std::filesystem::path path_;
    Tree tree_;
};

/// The whole text as a finite number.
[[nodiscard]] std::optional<double> numberIn(std::string_view text);

/// "true", "yes" or "1", or their opposites, in any letter case.
[[nodiscard]] std::optional<bool> truthIn(std::string_view text);

/// The parts of a text between separators, empty ones included.
[[nodiscard]] std::vector<std::string_view> partsOf(std::string_view text, char separator);

} // namespace stockade::tiled
