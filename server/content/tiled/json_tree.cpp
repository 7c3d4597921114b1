// Tiled's JSON is its XML with other punctuation: an object is an element, a plain member an attribute, an array of
// objects a run of elements, and an array of plain values an attribute with commas in it.
#include "server/content/tiled/json_tree.hpp"

#include "server/content/spelling.hpp"
#include "shared/world/rules.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <optional>
#include <vector>

namespace stockade::tiled {
namespace {

std::string itemTag(std::string key) {
    if (key == "properties") return "property";
    if (key.ends_with('s')) key.pop_back();
    return key;
}

class JsonBuilder final : public nlohmann::json::json_sax_t {
public:
    JsonBuilder(Input& input, Tree& tree, std::string_view rootTag) : input_(input), tree_(tree), key_(rootTag) {}

    bool key(std::string& name) override {
        key_ = name;
        return true;
    }
    bool null() override { return (!inData() && key_ != "x" && key_ != "y") || plain("null"); }
    bool boolean(bool value) override { return plain(value ? "true" : "false"); }
    bool number_integer(std::int64_t value) override { return plain(std::to_string(value)); }
    bool number_unsigned(std::uint64_t value) override { return plain(std::to_string(value)); }
    bool number_float(double value, const std::string& written) override {
        return plain(inData() ? fmt::format("{}", value) : written); // Scripts write tile 1 as 1.0.
    }
    bool string(std::string& value) override { return plain(value); }
    bool binary(binary_t& /*value*/) override { return true; }

    bool start_object(std::size_t /*members*/) override {
        if (open_.empty()) return enter({&add(nullptr, key_)});
        Node* const parent = open_.back().node;
        if (inArray()) return enter({&add(parent, itemTag(*open_.back().arrayKey))});

        // Before Tiled 1.2, "tiles" and "tileproperties" were objects with a member for each tile's id.
        if (parent->parent != nullptr && (*parent->tag == "tiles" || *parent->tag == "tileproperties")) {
            Node& tile = add(parent->parent, "tile");
            tile.set({"id", key_, tile.line});
            return enter({*parent->tag == "tiles" ? &tile : &add(&tile, "properties")});
        }
        // The value of a property that is a class has the shape that all properties had then.
        return enter({&add(parent, key_ == "value" ? "properties" : key_)});
    }

    bool end_object() override {
        Node& node = *open_.back().node;
        open_.pop_back();
        node.attributes.shrink_to_fit();
        if (open_.empty()) {
            if (const std::string_view type = node.attribute("type").value; !type.empty()) {
                tree_.rename(node, canonicalName(type));
            }
        } else if (*node.tag == "layer") {
            nameLayer(node);
        } else if (*node.tag == "properties") {
            node.forEachAttribute([&](const Attribute& member) {
                Node& property = add(&node, "property");
                property.line = member.line;
                property.set({"name", member.key, member.line});
                property.set({"value", member.value, member.line});
            });
        }
        return true;
    }

    bool start_array(std::size_t /*items*/) override {
        constexpr std::size_t longestKey = 32; // Every item's tag is made from it.
        if (open_.empty()) return enter({&add(nullptr, key_), key_});
        Node* const parent = open_.back().node;
        if (inArray() || key_.size() > longestKey) return enter({&add(parent, "unused"), "item"});
        const bool wrapped = key_ == "properties" || key_ == "polygon" || key_ == "polyline" || key_ == "wangsets" ||
                             key_ == "animation" || key_ == "terrains";
        dataLine_ = input_.line();
        return enter({wrapped ? &add(parent, key_) : parent, key_});
    }

    bool end_array() override {
        const Open& array = open_.back();
        if (!array.values.empty()) set(*array.node, *array.arrayKey, array.values);
        open_.pop_back();
        return true;
    }

    bool parse_error(std::size_t /*offset*/, const std::string& token,
                     const nlohmann::json::exception& error) override {
        // The library's text starts with its own code and ends with all of the token, which may be megabytes.
        std::string_view problem = error.what();
        problem = problem.substr(0, std::min(problem.find("; last read"), longestName));
        problem.remove_prefix(problem.find(problem.find(": ") == std::string_view::npos ? "] " : ": ") + 2);
        const int line = input_.line();
        const bool atEnd = input_.peek().empty() && !token.ends_with('}');
        if (!atEnd && problem.find("UTF-8") != std::string_view::npos) input_.fail(line, notUtf8);
        input_.fail(line, fmt::format("broken JSON: {}{}", problem, atEnd ? "; is it cut off?" : ""));
    }

private:
    struct Open {
        Node* node = nullptr;
        std::optional<std::string> arrayKey; ///< Only an array has one.
        std::string values;                  ///< An array's plain items so far.
    };

    [[nodiscard]] bool inArray() const { return open_.back().arrayKey.has_value(); }
    [[nodiscard]] bool inData() const { return open_.back().arrayKey == "data"; }

    Node& add(Node* parent, std::string_view tag) {
        input_.countMarkup(input_.line());
        return tree_.add(parent, tag, input_.line());
    }

    void set(Node& node, std::string_view key, std::string_view value) {
        input_.countMarkup(input_.line());
        node.set({key, value, input_.line()});
    }

    /// Every kind of layer is a "layer" with a type.
    void nameLayer(Node& layer) {
        const Attribute written = layer.attribute("type");
        const std::string type = canonicalName(written.value);
        if (type.empty() || type == "tilelayer") return;
        if (type == "objectgroup" || type == "group" || type == "imagelayer") return tree_.rename(layer, type);
        input_.fail(written.line,
                    fmt::format("a layer's type is {}, but must be tilelayer, objectgroup, imagelayer or group",
                                excerpt(written.value)));
    }

    bool enter(Open part) {
        constexpr std::size_t deepest = 4 * deepestNesting; // A group is an object in an array; it has contents too.
        if (open_.size() == deepest) {
            input_.fail(input_.line(), fmt::format("nested deeper than the limit of {}", deepest));
        }
        open_.push_back(std::move(part));
        return true;
    }

    bool plain(const std::string& value) {
        Open& open = open_.back();
        if (inData()) {
            // Line ends are kept, so that a bad tile can be named with its line.
            for (const int line = input_.line(); dataLine_ < line; ++dataLine_) open.node->addContent("\n", dataLine_);
            open.node->addContent(value + ',', dataLine_);
        } else if (inArray()) {
            open.values += value + ',';
        } else if (key_ == "data") {
            open.node->addContent(value, input_.line());
        } else if (!value.empty()) { // Tiled writes many blanks, which read the same when they are missing.
            set(*open.node, key_, value);
        }
        return true;
    }

    Input& input_;
    Tree& tree_;
    std::vector<Open> open_;
    std::string key_;
    int dataLine_ = 0;
};

} // namespace

void buildFromJson(Input& input, Tree& tree, std::string_view rootTag) {
    JsonBuilder builder(input, tree, rootTag);
    std::istream stream(&input);
    nlohmann::json::sax_parse(stream, &builder);
}

} // namespace stockade::tiled
