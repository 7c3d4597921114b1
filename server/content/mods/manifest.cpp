#include "server/content/mods/manifest.hpp"

#include "server/content/rules/read_tuning.hpp"
#include "server/content/spelling.hpp"

#include <functional>

namespace stockade {
namespace {

constexpr std::size_t maxNameBytes = 32;
constexpr std::size_t maxTitleBytes = 64;

RuleNode treeOfManifest(const Mod& mod) { return parseRuleTree(mod.file("mod.toml")->bytes, mod.folder + "/mod.toml"); }

std::string plainName(const RuleTable& table, std::string_view key, const std::string& written) {
    std::string name = canonicalName(written);
    if (name.empty() || name.size() > maxNameBytes ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
        table.refuse(key, "a name is 1 to 32 of a-z, 0-9 and _, not " + excerpt(written));
    }
    return name;
}

std::string shortText(RuleTable& table, std::string_view key, const std::string& fallback) {
    std::string text = table.text(key, fallback);
    if (text.size() > maxTitleBytes) table.refuse(key, "is longer than the limit of 64 bytes");
    return text;
}

void checkApi(RuleTable& table) {
    if (!table.has("api")) table.refuse("api", "is missing; add `api = 1`");
    if (table.whole("api", 1, 1'000'000) > modApi) table.refuse("api", "this mod is for a later release of Stockade");
}

void readNeeds(RuleTable& table, Mod& mod) {
    if (!table.has("needs")) return;
    for (const std::string& name : table.texts("needs", true)) mod.needs.push_back(plainName(table, "needs", name));
}

void readDefaults(RuleTable& table, Mod& mod) {
    mod.map = canonicalName(table.text("map", ""));
    if (mod.map.find_first_of("/\\.") != std::string::npos) table.refuse("map", "must be a map's name, not a path");
    if (table.text("mode", "").empty()) return;
    mod.mode = static_cast<Mode>(table.choice("mode", {"survival", "hunt", "versus"}));
}

} // namespace

void readManifest(Mod& mod, ModFindings& findings) {
    const auto attempt = [&](const std::function<void()>& read) {
        try {
            read();
            return true;
        } catch (const BadInput& fault) {
            findings.errors.emplace_back(fault.what());
            return false;
        }
    };
    RuleNode tree;
    if (!attempt([&] { tree = treeOfManifest(mod); })) return;
    RuleTable table(tree, "");
    attempt([&] { checkApi(table); });
    attempt([&] { mod.name = plainName(table, "name", table.text("name")); });
    attempt([&] { mod.title = shortText(table, "title", titleFrom(mod.name)); });
    attempt([&] { mod.version = shortText(table, "version", ""); });
    attempt([&] { mod.about = table.text("about", ""); });
    attempt([&] { readNeeds(table, mod); });
    if (attempt([&] { readDefaults(table, mod); })) attempt([&] { table.finish(); });
}

std::string placeInManifest(const Mod& mod, std::string_view key) {
    const RuleNode tree = treeOfManifest(mod);
    return tree.child(key) != nullptr ? tree.child(key)->place : tree.place;
}

} // namespace stockade
