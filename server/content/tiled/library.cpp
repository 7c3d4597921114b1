#include "server/content/tiled/library.hpp"

#include "shared/world/bad_input.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace stockade::tiled {

Document Library::openMap(const std::filesystem::path& path) { return {path, read(path), "map"}; }

Palette Library::paletteOf(const Element& owner) {
    Palette palette;
    owner.forEach("tileset", [&](const Element& reference) {
        palette.add(reference.required("firstgid", 1, largestGid), tilesetOf(reference));
    });
    return palette;
}

Instance Library::instanceOf(const Element& object, const Palette& palette) {
    Instance instance{traitsOfObject(object)};
    if (!object.text("template").empty()) {
        const Instance& base = templateOf(object);
        instance = {inherit(std::move(instance.traits), base.traits), base.tile};
    }
    if (const Gid gid = gidOf(object); gid != 0) instance.tile = &palette.meaning(gid, object);
    return instance;
}

std::string Library::read(const std::filesystem::path& path) {
    const auto over = [&](std::size_t limit, std::string_view what) {
        return BadInput(fmt::format("{}: over the limit of {} {}", path.string(), limit, what));
    };
    if (++files_ > limits_.files) throw over(limits_.files, "files for one map");
    std::string text = source_(path, limits_.bytes);
    bytes_ += text.size();
    if (bytes_ > limits_.bytes) throw over(limits_.bytes, "bytes in the files of one map");

    // Every element and attribute, in either format, takes one of these marks.
    const auto marks = std::ranges::count_if(
        text, [](char mark) { return mark == '<' || mark == '=' || mark == '{' || mark == '[' || mark == ':'; });
    if (static_cast<std::size_t>(marks) > limits_.markup) throw over(limits_.markup, "elements and attributes");
    return text;
}

Document Library::follow(const Element& from, const char* key, const char* rootTag) {
    const std::filesystem::path path = from.file(key);
    std::string text;
    try {
        text = read(path);
    } catch (const BadInput& error) {
        from.fail(fmt::format("cannot read the {} {}", rootTag, error.what()));
    }
    return {path, std::move(text), rootTag};
}

std::shared_ptr<const Tileset> Library::tilesetOf(const Element& reference) {
    if (reference.text("source").empty()) return std::make_shared<Tileset>(reference);
    std::shared_ptr<const Tileset>& tileset = tilesets_[reference.file("source").lexically_normal()];
    if (!tileset) tileset = std::make_shared<Tileset>(follow(reference, "source", "tileset").root());
    return tileset;
}

const Instance& Library::templateOf(const Element& object) {
    const auto [entry, fresh] = templates_.try_emplace(object.file("template").lexically_normal());
    Template& known = entry->second;
    if (known.instance) return *known.instance;
    if (!fresh) object.fail(fmt::format("templates refer to each other: {} leads back here", entry->first.string()));
    if (++templateDepth_ > deepestNesting) {
        object.fail(fmt::format("templates are nested deeper than the limit of {}", deepestNesting));
    }

    const Document document = follow(object, "template", "template");
    const std::optional<Element> model = document.root().child("object");
    if (!model) document.root().fail("it holds no object");
    known.palette = paletteOf(document.root());
    known.instance = instanceOf(*model, known.palette);
    --templateDepth_;
    return *known.instance;
}

} // namespace stockade::tiled
