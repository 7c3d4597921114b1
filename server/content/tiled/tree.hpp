#pragma once

#include <deque>
#include <memory>
#include <set>
#include <string>
#include <string_view>

// The tree that both of Tiled's formats are parsed into.
//
// A map may hold 100,000 objects and is read inside a running server, so files are parsed as streams and each
// element's attributes share one string. A general XML or JSON tree, with the text beside it, takes several times
// the memory.
namespace stockade::tiled {

struct Attribute {
    std::string_view key;
    std::string_view value;
    int line = 0;
};

struct Node {
    struct Content {
        int line = 0; ///< Where the text begins.
        std::string text;
    };

    void set(const Attribute& attribute);
    /// The first with that key. One that is missing has an empty value, and the node's line.
    [[nodiscard]] Attribute attribute(std::string_view key) const;
    template <class Visit>
    void forEachAttribute(Visit visit) const {
        for (std::string_view rest = attributes; !rest.empty();) visit(takeAttribute(rest));
    }
    void addContent(std::string_view text, int textLine);

    static Attribute takeAttribute(std::string_view& packed);

    const std::string* tag = nullptr;
    Node* parent = nullptr;
    Node* firstChild = nullptr;
    Node* lastChild = nullptr;
    Node* next = nullptr;
    std::string attributes; ///< For each: its line as an int, then its key and its value, each ending in a zero byte.
    std::unique_ptr<Content> content;
    int line = 0;
};

class Tree {
public:
    /// The first node to be added is the root, and has no parent.
    Node& add(Node* parent, std::string_view tag, int line);
    void rename(Node& node, std::string_view tag);
    [[nodiscard]] const Node& root() const { return nodes_.front(); }

private:
    std::deque<Node> nodes_;
    std::set<std::string, std::less<>> tags_;
};

} // namespace stockade::tiled
