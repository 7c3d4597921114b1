#pragma once

#include "server/content/spelling.hpp"

#include <pugixml.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

namespace stockade::tiled {

class Document;

/// A part of a Tiled file, named as in the XML format. What its accessors refuse is BadInput with the file and line.
class Element {
public:
    Element(const Document& document, pugi::xml_node node) : document_(&document), node_(node) {}

    [[nodiscard]] std::string_view tag() const { return node_.name(); }
    [[nodiscard]] std::string_view content() const { return node_.text().get(); }
    [[nodiscard]] std::optional<Element> child(const char* tag) const;

    template <class Visit>
    void forEachChild(Visit visit) const {
        for (const pugi::xml_node node : node_.children()) visit(Element(*document_, node));
    }
    template <class Visit>
    void forEach(const char* tag, Visit visit) const {
        for (const pugi::xml_node node : node_.children(tag)) visit(Element(*document_, node));
    }

    /// Attributes. One that is missing reads as empty.
    [[nodiscard]] std::string_view text(const char* key) const { return node_.attribute(key).value(); }
    [[nodiscard]] std::string name(const char* key) const;
    [[nodiscard]] std::optional<bool> flag(const char* key) const;
    [[nodiscard]] std::optional<double> number(const char* key, double least, double most) const;
    [[nodiscard]] std::optional<std::int64_t> whole(const char* key, std::int64_t least, std::int64_t most) const;
    [[nodiscard]] int required(const char* key, int least, int most) const;
    /// A path, which is relative to this file.
    [[nodiscard]] std::filesystem::path file(const char* key) const;

    /// The class, which Tiled 1.9 alone saves under that name.
    [[nodiscard]] std::string className() const;
    /// The custom property with that canonical name, unless it is blank. Its attribute is "value".
    [[nodiscard]] std::optional<Element> property(std::string_view name) const;

    [[noreturn]] void fail(std::string_view problem) const;

private:
    const Document* document_;
    pugi::xml_node node_;
};

/// One file, XML or JSON, as a tree in the shape of the XML format.
class Document {
public:
    /// `rootTag` is what the file should be: "map", "tileset" or "template".
    Document(std::filesystem::path path, std::string text, const char* rootTag);
    Document(const Document&) = delete;
    Document& operator=(const Document&) = delete;

    [[nodiscard]] Element root() const { return {*this, tree_.document_element()}; }
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[noreturn]] void fail(std::ptrdiff_t offset, std::string_view problem) const;

private:
    std::filesystem::path path_;
    std::string text_;
    pugi::xml_document tree_;
};

/// The whole text as a finite number.
[[nodiscard]] std::optional<double> numberIn(std::string_view text);

} // namespace stockade::tiled
