#include "server/content/tiled/xml_tree.hpp"

#include <expat.h>
#include <fmt/core.h>

#include <exception>

namespace stockade::tiled {
namespace {

bool holdsTiles(const Node* node) { return node != nullptr && (*node->tag == "data" || *node->tag == "chunk"); }

class XmlBuilder {
public:
    XmlBuilder(Input& input, Tree& tree, int firstLine, bool utf16)
        : input_(input), tree_(tree), firstLine_(firstLine),
          parser_(XML_ParserCreate(utf16 ? "UTF-16" : nullptr), XML_ParserFree) {
        if (!parser_) throw std::bad_alloc();
        XML_SetUserData(parser_.get(), this);
        XML_SetElementHandler(parser_.get(), relay<&XmlBuilder::start>, relay<&XmlBuilder::end>);
        XML_SetCharacterDataHandler(parser_.get(), relay<&XmlBuilder::text>);
        XML_SetEntityDeclHandler(parser_.get(), [](void* self, auto...) { relay<&XmlBuilder::refuseEntity>(self); });
    }

    void build() {
        for (bool last = false; !last;) {
            const std::string_view block = input_.peek();
            last = block.empty();
            const XML_Status status =
                XML_Parse(parser_.get(), block.data(), static_cast<int>(block.size()), last ? 1 : 0);
            if (failure_) std::rethrow_exception(failure_);
            if (status != XML_STATUS_OK) input_.fail(line(), problem(last));
            input_.skip(block.size());

            // The parser scans an unfinished tag anew with each block.
            unfinished_ += block.size();
            if (unfinished_ > longestTag) {
                input_.fail(line(), fmt::format("a tag is longer than the limit of {} bytes", longestTag));
            }
        }
    }

private:
    /// Calls a member from Expat, through whose C frames no exception may pass.
    template <auto member, class... Arguments>
    static void relay(void* builder, Arguments... arguments) {
        XmlBuilder& self = *static_cast<XmlBuilder*>(builder);
        if (self.failure_) return;
        self.unfinished_ = 0;
        try {
            (self.*member)(arguments...);
        } catch (...) {
            self.failure_ = std::current_exception();
            XML_StopParser(self.parser_.get(), XML_FALSE);
        }
    }

    [[nodiscard]] int line() const {
        return firstLine_ - 1 + static_cast<int>(XML_GetCurrentLineNumber(parser_.get()));
    }

    void start(const char* tag, const char** attributes) {
        if (skipped_ > 0 || (holdsTiles(open_) && tag == std::string_view("tile"))) return addTile(attributes);
        const int here = line();
        input_.countMarkup(here);
        open_ = &tree_.add(open_, tag, here);
        for (; *attributes != nullptr; attributes += 2) {
            input_.countMarkup(here);
            open_->set({attributes[0], attributes[1], here});
        }
        open_->attributes.shrink_to_fit();
    }

    /// A layer saved as an element for each tile is kept as CSV, which is a fortieth of the size.
    void addTile(const char** attributes) {
        if (skipped_ > deepestNesting) {
            input_.fail(line(), fmt::format("nested deeper than the limit of {}", deepestNesting));
        }
        if (++skipped_ > 1) return;
        std::string gid = "0";
        for (; *attributes != nullptr; attributes += 2) {
            if (attributes[0] == std::string_view("gid") && *attributes[1] != '\0') gid = attributes[1];
        }
        open_->addContent(gid + ',', line());
    }

    void end(const char* /*tag*/) {
        if (skipped_ > 0) {
            --skipped_;
        } else {
            open_ = open_->parent;
        }
    }

    void text(const char* start, int length) {
        const std::string_view piece(start, length);
        if (open_->content) {
            open_->content->text += piece;
        } else if (piece.find_first_not_of(" \t\n") != std::string_view::npos) {
            open_->addContent(piece, line());
        }
    }

    void refuseEntity() { input_.fail(line(), "it declares an XML entity, which Tiled never does"); }

    [[nodiscard]] std::string problem(bool atEnd) const {
        const XML_Error error = XML_GetErrorCode(parser_.get());
        int offset = 0;
        int size = 0;
        const char* const context = XML_GetInputContext(parser_.get(), &offset, &size);
        const bool oddByte = context != nullptr && offset < size && static_cast<signed char>(context[offset]) <= 0;
        if (error == XML_ERROR_UNKNOWN_ENCODING || error == XML_ERROR_INCORRECT_ENCODING) {
            return "the encoding that it declares cannot be read; save it as UTF-8, with encoding=\"UTF-8\"";
        }
        if (error == XML_ERROR_INVALID_TOKEN && oddByte) return std::string(notUtf8);
        return fmt::format("broken XML: {}{}", XML_ErrorString(error), atEnd ? "; is it cut off?" : "");
    }

    Input& input_;
    Tree& tree_;
    int firstLine_;
    std::unique_ptr<XML_ParserStruct, void (*)(XML_Parser)> parser_;
    Node* open_ = nullptr;
    int skipped_ = 0;            ///< Open elements that have no node.
    std::size_t unfinished_ = 0; ///< Bytes given to the parser since it last reported anything.
    std::exception_ptr failure_;
};

} // namespace

void buildFromXml(Input& input, Tree& tree, int firstLine, bool utf16) {
    XmlBuilder(input, tree, firstLine, utf16).build();
}

} // namespace stockade::tiled
