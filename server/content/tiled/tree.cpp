#include "server/content/tiled/tree.hpp"

#include <algorithm>
#include <cstring>
#include <iterator>

namespace stockade::tiled {

void Node::set(const Attribute& attribute) {
    attributes.append(reinterpret_cast<const char*>(&attribute.line), sizeof attribute.line);
    for (const std::string_view text : {attribute.key, attribute.value}) {
        std::ranges::replace_copy(text, std::back_inserter(attributes), '\0', ' ');
        attributes += '\0';
    }
}

Attribute Node::takeAttribute(std::string_view& packed) {
    Attribute attribute;
    std::memcpy(&attribute.line, packed.data(), sizeof attribute.line);
    packed.remove_prefix(sizeof attribute.line);
    for (std::string_view* text : {&attribute.key, &attribute.value}) {
        *text = packed.substr(0, packed.find('\0'));
        packed.remove_prefix(text->size() + 1);
    }
    return attribute;
}

Attribute Node::attribute(std::string_view key) const {
    for (std::string_view rest = attributes; !rest.empty();) {
        if (const Attribute candidate = takeAttribute(rest); candidate.key == key) return candidate;
    }
    return {key, "", line};
}

void Node::addContent(std::string_view text, int textLine) {
    if (!content) content = std::make_unique<Content>(Content{textLine});
    content->text += text;
}

Node& Tree::add(Node* parent, std::string_view tag, int line) {
    Node& node = nodes_.emplace_back(Node{.parent = parent, .line = line});
    rename(node, tag);
    if (parent != nullptr) {
        (parent->lastChild != nullptr ? parent->lastChild->next : parent->firstChild) = &node;
        parent->lastChild = &node;
    }
    return node;
}

void Tree::rename(Node& node, std::string_view tag) {
    const auto known = tags_.find(tag);
    node.tag = &*(known != tags_.end() ? known : tags_.emplace(tag).first);
}

} // namespace stockade::tiled
