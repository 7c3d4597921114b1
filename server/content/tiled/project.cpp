#include "server/content/tiled/project.hpp"

#include "server/content/tiled/vocabulary.hpp"

namespace stockade::tiled {

Project::Project(const Rules& rules) {
    static const Kind marker{.radius = 0};
    kinds_ = {{"player_spawn", &marker}, {"lair", &marker}};
    for (const Kind& known : rules.kinds) {
        if (known.role != Role::Player && known.role != Role::Projectile) kinds_[known.name] = &known;
    }
}

void Project::addTypes(const Element& project) {
    project.forEach("propertyType", [&](const Element& type) {
        if (type.text("storageType") != "int" || type.flag("valuesAsFlags") == true) return;
        const std::vector<std::string_view> values = partsOf(type.text("values"), ',');
        enums_[canonicalName(type.text("name"))].assign(values.begin(), values.end());
    });
    // Twice, since a class can have a member of a class that is listed after it.
    for (int pass = 0; pass < 2; ++pass) {
        project.forEach("propertyType", [&](const Element& type) {
            if (type.text("type") == "class") addClass(type);
        });
    }
}

void Project::addObjectTypes(const Element& types) {
    types.forEach("objecttype", [&](const Element& type) { addClass(type); });
}

void Project::addClass(const Element& type) {
    Traits defaults = traitsOf(type, Owner::Class, *this);
    if (defaults.facing == 0.0F) defaults.facing.reset(); // It is the game's own default.
    classes_[canonicalName(type.text("name"))] = std::move(defaults);
}

const Kind* Project::kind(std::string_view name) const {
    const auto found = kinds_.find(name);
    return found == kinds_.end() ? nullptr : found->second;
}

std::string_view Project::meantBy(std::string_view name) const {
    if (name.empty() || kind(name) != nullptr || terrainNamed(name)) return {};
    for (const auto& entry : kinds_) {
        if (misspells(name, entry.first)) return entry.first;
    }
    for (const std::string_view terrain : terrainNames) {
        if (misspells(name, terrain)) return terrain;
    }
    return {};
}

const Traits& Project::defaultsOf(std::string_view className) const {
    static const Traits none;
    const auto found = classes_.find(className);
    return found == classes_.end() || className.empty() ? none : found->second;
}

std::string_view Project::enumValue(std::string_view type, std::string_view value) const {
    const auto found = enums_.find(type);
    if (found == enums_.end()) return value;
    const double index = numberIn(value).value_or(-1);
    const bool listed = index >= 0 && index < static_cast<double>(found->second.size());
    return listed ? std::string_view(found->second[static_cast<std::size_t>(index)]) : value;
}

Traits Project::resolve(Traits traits) const {
    const Traits& defaults = defaultsOf(traits.className);
    traits = inherit(std::move(traits), defaults);
    if (!traits.terrain) traits.terrain = terrainNamed(traits.className);
    if (kind(traits.className) == nullptr) {
        if (!traits.blocks && namesBarrier(traits.className)) traits.blocks = true;
    } else if (traits.places.empty() && !stopsWalkers(traits.terrain.value_or(Terrain::Grass))) {
        traits.places = traits.className;
    }
    return traits;
}

} // namespace stockade::tiled
