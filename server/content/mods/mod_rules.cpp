#include "server/content/mods/mod_rules.hpp"

#include "server/content/rules/read_tuning.hpp"
#include "server/content/spelling.hpp"

#include <fmt/format.h>

#include <array>
#include <cctype>
#include <ranges>

namespace stockade {
namespace {

using Owner = MediaUse::Owner;
using Purpose = MediaUse::Purpose;

struct MediaSection {
    Owner owner;
    const char* name;
    const char* pictureKey;
    std::size_t purposes; ///< The first so many of Purpose.
};

constexpr std::array mediaSections{MediaSection{Owner::Kind, "kinds", "sprite", 4},
                                   MediaSection{Owner::Weapon, "weapons", "sprite", 2},
                                   MediaSection{Owner::Upgrade, "upgrades", "icon", 1}};
/// In the order of Purpose.
constexpr std::array mediaKeys{"mod_sprite", "attack_sound", "hurt_sound", "death_sound"};

const std::string* textIn(const RuleNode* node) {
    return node != nullptr ? std::get_if<std::string>(&node->value) : nullptr;
}

const ModFile* mediaFile(const ModList& mods, Purpose purpose, std::string name) {
    for (char& letter : name) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    const std::vector<std::string> paths = purpose == Purpose::Sprite
                                               ? std::vector{"sprites/" + name + ".png"}
                                               : std::vector{"sounds/" + name + ".ogg", "sounds/" + name + ".wav"};
    for (const auto& mod : std::views::reverse(mods)) {
        for (const std::string& path : paths) {
            if (const ModFile* file = mod->file(path)) return file;
        }
    }
    return nullptr;
}

bool isBuiltIn(const std::string& behaviour) { return std::ranges::count(behaviourNames(), behaviour) > 0; }

bool namesScript(const std::string& behaviour, const ModList& mods) {
    return !isBuiltIn(behaviour) && modWithFile(mods, scriptPath(behaviour)) != nullptr;
}

void separatePicture(RuleNode& row, const char* pictureKey, const ModList& mods) {
    RuleNode* picture = row.child(pictureKey);
    if (textIn(picture) == nullptr || row.child(mediaKeys[0]) != nullptr) return;
    if (mediaFile(mods, Purpose::Sprite, *textIn(picture)) != nullptr) {
        picture->key = mediaKeys[0];
    } else {
        row.children.push_back({mediaKeys[0], picture->place, std::string()}); // Undoes that of its model.
    }
}

void giveBody(RuleNode& kind, const RuleNode& layerKinds, const RuleNode& baseKinds, const ModList& mods) {
    const std::string* written = textIn(kind.child("behaviour"));
    if (written == nullptr || kind.child("like") != nullptr || baseKinds.child(kind.key) != nullptr) return;
    const std::string behaviour = canonicalName(*written);
    const RuleNode* namesake = layerKinds.child(behaviour);
    const bool hasModel = baseKinds.child(behaviour) != nullptr || (namesake != nullptr && namesake < &kind);
    if (hasModel || !namesScript(behaviour, mods)) return;
    for (const RuleNode& key : {RuleNode{"health", kind.place, 5.0}, RuleNode{"speed", kind.place, 60.0},
                                RuleNode{"sprite", kind.place, std::string("swarmling")}}) {
        if (kind.child(key.key) == nullptr) kind.children.push_back(key);
    }
}

ScriptValue scriptValueOf(const RuleNode& node) {
    ScriptValue value{.key = node.key, .place = node.used || node.inherited ? "" : node.place};
    node.used = true;
    if (const auto* flag = std::get_if<bool>(&node.value)) value.value = *flag;
    if (const auto* number = std::get_if<double>(&node.value)) value.value = *number;
    if (const std::string* text = textIn(&node)) value.value = *text;
    for (const RuleNode& child : node.children) value.children.push_back(scriptValueOf(child));
    return value;
}

void readMediaOf(RuleTable& row, MediaUse use, Rulebook& book) {
    const char* key = mediaKeys.at(rowOf(use.purpose));
    const std::string name = row.text(key, "");
    if (name.empty()) return;
    use.file = mediaFile(book.mods, use.purpose, name);
    if (use.file == nullptr) {
        row.refuse(key, use.purpose == Purpose::Sprite ? fmt::format("no mod has sprites/{}.png", name)
                                                       : fmt::format("no mod has sounds/{}.ogg or .wav", name));
    }
    book.media.push_back(use);
}

const ModFile* pictureOf(const Rulebook& book, Owner owner, std::size_t row) {
    const auto found = std::ranges::find_if(book.media, [&](const MediaUse& use) {
        return use.owner == owner && use.row == row && use.purpose == Purpose::Sprite;
    });
    return found != book.media.end() ? found->file : nullptr;
}

} // namespace

void adaptToMods(RuleNode& layer, const RuleNode& base, const ModList& mods) {
    if (mods.empty()) return;
    for (const MediaSection& section : mediaSections) {
        RuleNode* rows = layer.child(section.name);
        if (rows == nullptr) continue;
        for (RuleNode& row : rows->children) {
            separatePicture(row, section.pictureKey, mods);
            if (section.owner == Owner::Kind) giveBody(row, *rows, *base.child("kinds"), mods);
        }
    }
}

bool isScripted(RuleTable& kind, const ModList& mods) {
    if (mods.empty()) return false;
    const std::string behaviour = canonicalName(kind.text("behaviour"));
    if (isBuiltIn(behaviour)) return false;
    if (namesScript(behaviour, mods)) return true;
    kind.refuse("behaviour", fmt::format("{} is not one of the game's behaviours, and no mod has {}",
                                         excerpt(behaviour), withoutControls(scriptPath(behaviour))));
}

ScriptRules readScriptRules(RuleTable& kind, const RuleNode& row, const Rules& rules) {
    ScriptRules script{.script = canonicalName(kind.text("behaviour")),
                       .blow = {kind.number("damage", 0, 1e6F, 1), kind.seconds("cooldown", 1),
                                kind.number("wall_damage", 0, 1000, 1)},
                       .sight = kind.distance("sight", 0),
                       .cone = kind.number("cone", 0, 360, 0)};
    if (kind.has("projectile")) {
        script.gun = {readKindName(kind, "projectile", rules, Role::Projectile), script.blow.damage,
                      kind.distance("range")};
    }
    // These are only checked here, and are taken from the keys.
    kind.distance("reach", 0);
    kind.number("turn_rate", 0, 10'000, 0);
    kind.number("look_ahead", 1, 200, 30);
    script.keys = std::make_shared<ScriptValue>(scriptValueOf(row));
    return script;
}

void readModKeys(const RuleNode& tree, Rulebook& book) {
    RuleTable root(tree, "");
    for (const MediaSection& section : mediaSections) {
        std::vector<RuleTable> rows = root.tables(section.name);
        for (std::size_t row = 0; row < rows.size(); ++row) {
            for (std::size_t purpose = 0; purpose < section.purposes; ++purpose) {
                readMediaOf(rows[row], {section.owner, row, static_cast<Purpose>(purpose)}, book);
            }
        }
    }
    if (!root.has("mods")) return;
    for (const RuleTable& keys : root.tables("mods")) {
        if (std::ranges::count(book.mods, keys.name(), &Mod::name) > 0) continue;
        root.table("mods").refuse(keys.name(), "no mod of this name has been given, here or before");
    }
    book.modKeys = std::make_shared<ScriptValue>(scriptValueOf(*tree.child("mods")));
}

void settleModIcons(const RuleNode& tree, Rulebook& book) {
    for (std::size_t row = 0; row < book.rules.upgrades.size() && !book.mods.empty(); ++row) {
        Upgrade& upgrade = book.rules.upgrades[row];
        if (tree.child("upgrades")->children[row].child("icon") != nullptr) continue;
        if (pictureOf(book, Owner::Upgrade, row) != nullptr) {
            if (!upgrade.weapon) upgrade.icon = "mod";
        } else if (const ModFile* file =
                       upgrade.weapon ? pictureOf(book, Owner::Weapon, rowOf(*upgrade.weapon)) : nullptr) {
            book.media.push_back({Owner::Upgrade, row, Purpose::Sprite, file});
        }
    }
}

} // namespace stockade
