// Tiled's JSON is its XML with other punctuation: an object is an element, a plain member an attribute, and an array
// a run of elements. The `reshape` functions mend the few places where the two differ by more than that.
#include "server/content/tiled/json_tree.hpp"

#include "server/content/spelling.hpp"
#include "server/content/tiled/limits.hpp"
#include "shared/world/rules.hpp"

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <sstream>
#include <utility>
#include <vector>

namespace stockade::tiled {
namespace {

std::string itemTag(std::string key) {
    if (key == "properties") return "property";
    if (key.ends_with('s')) key.pop_back();
    return key;
}

/// Every kind of layer is a "layer" with a type, and a tile layer holds its own data. False for an unknown type.
bool reshapeLayer(pugi::xml_node layer) {
    if (const std::string type = canonicalName(layer.attribute("type").as_string("tilelayer")); type != "tilelayer") {
        layer.set_name(type.c_str());
        return type == "objectgroup" || type == "group" || type == "imagelayer";
    }
    pugi::xml_node data = layer.append_child("data");
    data.append_attribute("encoding") = layer.attribute("encoding").as_string("csv");
    data.append_copy(layer.attribute("compression"));
    data.append_copy(layer.attribute(jsonOffsetKey));
    for (pugi::xml_node next = layer.first_child(); next != data;) {
        const pugi::xml_node part = std::exchange(next, next.next_sibling());
        if (part.type() == pugi::node_pcdata || part.name() == std::string_view("chunk")) data.append_move(part);
    }
    return true;
}

void reshapePoints(pugi::xml_node shape) {
    std::string points;
    for (const pugi::xml_node point : shape.children()) {
        points += fmt::format("{},{} ", point.attribute("x").value(), point.attribute("y").value());
    }
    shape.remove_children();
    shape.append_attribute("points") = points.c_str();
}

/// Before Tiled 1.2, properties were the members of one object.
void reshapeOldProperties(pugi::xml_node properties) {
    for (const pugi::xml_attribute member : properties.attributes()) {
        pugi::xml_node property = properties.append_child("property");
        property.append_copy(properties.first_attribute()); // The offset.
        property.append_attribute("name") = member.name();
        property.append_attribute("value") = member.value();
    }
}

/// Before Tiled 1.2, "tiles" and "tileproperties" were objects with a member for each tile's id.
void reshapeOldTiles(pugi::xml_node table) {
    const bool ofProperties = table.name() == std::string_view("tileproperties");
    for (const pugi::xml_node entry : table.children()) {
        pugi::xml_node tile = ofProperties ? table.parent().append_child() : table.parent().append_copy(entry);
        tile.set_name("tile");
        tile.append_attribute("id") = entry.name();
        if (ofProperties) {
            pugi::xml_node properties = tile.append_copy(entry);
            properties.set_name("properties");
            reshapeOldProperties(properties);
        }
    }
}

class TreeBuilder final : public nlohmann::json::json_sax_t {
public:
    TreeBuilder(const std::string& text, pugi::xml_node root) : input_(text), size_(std::ssize(text)), root_(root) {}

    std::optional<JsonError> build() {
        nlohmann::json::sax_parse(input_, this);
        return error_;
    }

    bool key(std::string& name) override {
        key_ = name;
        return true;
    }
    bool null() override { return !inData() || plain("null"); }
    bool boolean(bool value) override { return plain(value ? "1" : "0"); }
    bool number_integer(std::int64_t value) override { return plain(std::to_string(value)); }
    bool number_unsigned(std::uint64_t value) override { return plain(std::to_string(value)); }
    bool number_float(double /*value*/, const std::string& written) override { return plain(written); }
    bool string(std::string& value) override { return plain(value); }
    bool binary(binary_t& /*value*/) override { return true; }

    bool start_object(std::size_t /*members*/) override {
        return enter({open_.empty() ? root_ : append(inArray() ? *open_.back().itemTag : key_)}, true);
    }

    bool end_object() override {
        pugi::xml_node node = open_.back().node;
        open_.pop_back();
        const std::string_view tag = node.name();
        if (open_.empty()) {
            if (const pugi::xml_attribute type = node.attribute("type")) node.set_name(type.value());
        } else if (tag == "layer") {
            if (reshapeLayer(node)) return true;
            error_ = {node.attribute(jsonOffsetKey).as_llong(),
                      fmt::format("a layer's type is {}, but must be tilelayer, objectgroup, imagelayer or group",
                                  excerpt(node.attribute("type").value()))};
            return false;
        } else if (tag == "properties") {
            reshapeOldProperties(node);
        } else if ((tag == "tiles" || tag == "tileproperties") && isTopTileset(node.parent())) {
            reshapeOldTiles(node);
        }
        return true;
    }

    bool start_array(std::size_t /*items*/) override {
        constexpr std::size_t longestKey = 32; // Every item gets a copy of it.
        if (inArray() || key_.size() > longestKey) return enter({append("unused"), "item"}, false);
        const bool wrapped = key_ == "properties" || key_ == "polygon" || key_ == "polyline";
        return enter({wrapped ? append(key_) : open_.back().node, itemTag(key_)}, wrapped);
    }

    bool end_array() override {
        const Open closed = std::move(open_.back());
        open_.pop_back();
        if (closed.itemTag == "data") {
            addText(closed.node, std::exchange(csv_, {}));
        } else if (closed.node != open_.back().node && closed.itemTag->starts_with("poly")) {
            reshapePoints(closed.node);
        }
        return true;
    }

    bool parse_error(std::size_t offset, const std::string& /*token*/,
                     const nlohmann::json::exception& error) override {
        // The library's text starts with its own code and ends with all of the token, which may be megabytes.
        std::string_view problem = error.what();
        problem = problem.substr(0, std::min(problem.find("; last read"), longestName));
        problem.remove_prefix(problem.find(problem.find(": ") == std::string_view::npos ? "] " : ": ") + 2);
        const bool atEnd = static_cast<std::ptrdiff_t>(offset) > size_;
        error_ = {static_cast<std::ptrdiff_t>(offset) - 1,
                  fmt::format("broken JSON: {}{}", problem, atEnd ? "; is it cut off?" : "")};
        return false;
    }

private:
    struct Open {
        pugi::xml_node node;
        std::optional<std::string> itemTag; ///< Only an array has one.
    };

    [[nodiscard]] bool inArray() const { return open_.back().itemTag.has_value(); }
    [[nodiscard]] bool inData() const { return open_.back().itemTag == "data"; }
    [[nodiscard]] bool isTopTileset(pugi::xml_node node) const {
        return node.name() == std::string_view("tileset") && (node == root_ || node.parent() == root_);
    }
    [[nodiscard]] std::ptrdiff_t offset() const { return size_ - input_.rdbuf()->in_avail() - 1; }

    pugi::xml_node append(const std::string& tag) { return open_.back().node.append_child(tag.c_str()); }

    static void addText(pugi::xml_node node, const std::string& text) {
        node.append_child(pugi::node_pcdata).set_value(text.c_str());
    }

    bool enter(Open part, bool fresh) {
        constexpr std::size_t deepest = 4 * deepestNesting; // A group is an object in an array; it has contents too.
        if (open_.size() == deepest) {
            error_ = {offset(), fmt::format("nested deeper than the limit of {}", deepest)};
            return false;
        }
        if (fresh) part.node.append_attribute(jsonOffsetKey) = offset();
        open_.push_back(std::move(part));
        return true;
    }

    bool plain(const std::string& value) {
        if (inData()) {
            if (!csv_.empty()) csv_ += ',';
            csv_ += value;
        } else if (inArray()) {
            return true; // No other list of plain values bears on the game.
        } else if (key_ == "data") {
            addText(open_.back().node, value);
        } else {
            open_.back().node.append_attribute(key_.c_str()) = value.c_str();
        }
        return true;
    }

    std::istringstream input_;
    std::ptrdiff_t size_;
    pugi::xml_node root_;
    std::vector<Open> open_;
    std::string key_;
    std::string csv_;
    std::optional<JsonError> error_;
};

} // namespace

std::optional<JsonError> buildFromJson(const std::string& text, pugi::xml_node root) {
    return TreeBuilder(text, root).build();
}

} // namespace stockade::tiled
