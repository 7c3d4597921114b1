#include "server/content/tiled/library.hpp"

#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>

namespace stockade::tiled {

void Library::openProject(const std::filesystem::path& path) {
    const Document document = parse(path, *open(path), "project");
    project_.addTypes(document.root());
    if (!document.root().text("objectTypesFile").empty()) {
        project_.addObjectTypes(follow(document.root(), "objectTypesFile", "objecttypes").root());
    }
}

Palette Library::paletteOf(const Element& owner) {
    Palette palette;
    owner.forEach("tileset", [&](const Element& reference) {
        palette.add(reference.required("firstgid", 1, largestGid), tilesetOf(reference));
    });
    return palette;
}

Instance Library::instanceOf(const Element& object, const Palette& palette) {
    Instance instance{traitsOfObject(object, project_)};
    if (!object.text("template").empty()) {
        const Instance& base = templateOf(object);
        instance = {inherit(std::move(instance.traits), base.traits), base.tile, base.gid};
    }
    if (const Gid gid = gidOf(object); (gid & largestGid) != 0) {
        instance.tile = &palette.meaning(gid, object);
        instance.gid = gid;
    }
    return instance;
}

std::unique_ptr<std::istream> Library::open(const std::filesystem::path& path) {
    if (++files_ > limits_.files) {
        throw BadInput(fmt::format("{}: over the limit of {} files for one map", pathText(path), limits_.files));
    }
    return source_(path);
}

Document Library::parse(const std::filesystem::path& path, std::istream& file, const char* rootTag) {
    Input input(path, file, limits_, bytes_);
    return {input, rootTag};
}

Document Library::follow(const Element& from, const char* key, const char* rootTag) {
    const std::filesystem::path path = from.file(key);
    std::unique_ptr<std::istream> file;
    try {
        file = open(path);
    } catch (const BadInput& error) {
        from.failIn(key, fmt::format("cannot read the {} {}", rootTag, withoutControls(error.what())));
    }
    return parse(path, *file, rootTag);
}

std::shared_ptr<const Tileset> Library::tilesetOf(const Element& reference) {
    const std::string_view source = reference.text("source");
    if (source.empty()) return std::make_shared<Tileset>(reference, project_);
    // This one is built into Tiled. Its tiles are marks for automapping rules, and mean nothing in a map.
    if (source == ":/automap-tiles.tsx" || source == "qrc:/automap-tiles.tsx") return std::make_shared<Tileset>();
    std::shared_ptr<const Tileset>& tileset = tilesets_[reference.file("source").lexically_normal()];
    if (!tileset) tileset = std::make_shared<Tileset>(follow(reference, "source", "tileset").root(), project_);
    return tileset;
}

const Instance& Library::templateOf(const Element& object) {
    const auto [entry, fresh] = templates_.try_emplace(object.file("template").lexically_normal());
    Template& known = entry->second;
    if (known.instance) return *known.instance;
    if (!fresh) object.fail(fmt::format("templates refer to each other: {} leads back here", pathText(entry->first)));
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
