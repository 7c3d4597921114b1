#include "server/content/layered_rules.hpp"

#include "server/content/map_file.hpp"
#include "server/content/mods/manifest.hpp"
#include "server/content/mutators.hpp"
#include "server/content/rules/rule_tree.hpp"
#include "shared/os/files.hpp"
#include "shared/os/paths.hpp"
#include "shared/protocol/media/media_check.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/format.h>

#include <utility>

namespace stockade {
namespace {

void checkTotals(const ModList& mods) {
    const std::string& folder = mods.back()->folder;
    if (mods.size() > maxMods) throw BadInput(fmt::format("{}: past the limit of {} mods", folder, maxMods));
    std::size_t files = 0;
    std::size_t bytes = 0;
    for (const auto& mod : mods) {
        for (const ModFile& file : mod->files) {
            if (!mediaNameOf(file.path)) continue;
            ++files;
            bytes += file.bytes.size();
        }
    }
    if (files <= maxMediaFiles && bytes <= maxMediaBytes) return;
    throw BadInput(
        fmt::format("{}: the mods' sprites and sounds come to {} files and {} bytes, past the limit of {} or {}",
                    folder, files, bytes, maxMediaFiles, maxMediaBytes));
}

std::optional<std::filesystem::path> folderOf(const RuleLayer& layer) {
    try {
        return layer.type == RuleLayer::Type::Mod ? std::optional(findMod(layer.name)) : std::nullopt;
    } catch (const BadInput&) {
        return std::nullopt;
    }
}

std::shared_ptr<const Mod> refreshed(const std::shared_ptr<const Mod>& old, const Mod& onDisk) {
    const auto reloads = [](const ModFile& file) { return file.isScript() || mediaNameOf(file.path); };
    const auto stays = [&](const ModFile& file) {
        return !file.isScript() && (!reloads(file) || onDisk.file(file.path) == nullptr);
    };
    std::vector<ModFile> files;
    std::ranges::copy_if(old->files, std::back_inserter(files), stays);
    std::ranges::copy_if(onDisk.files, std::back_inserter(files), reloads);
    std::ranges::sort(files, {}, &ModFile::path);
    if (files == old->files) return old;
    auto mod = std::make_shared<Mod>(*old);
    mod->folder = onDisk.folder;
    mod->files = std::move(files);
    return mod;
}

} // namespace

void addMod(std::vector<RulesText>& layers, std::shared_ptr<const Mod> mod) {
    ModList mods;
    for (const RulesText& layer : layers) {
        if (layer.mod != nullptr) mods.push_back(layer.mod);
    }
    const auto has = [&](const std::string& name) { return std::ranges::count(mods, name, &Mod::name) > 0; };
    if (has(mod->name)) {
        throw BadInput(fmt::format("{}: the mod {} is given twice", placeInManifest(*mod, "name"), mod->name));
    }
    for (const std::string& name : mod->needs) {
        if (has(name)) continue;
        throw BadInput(
            fmt::format("{}: needs: the mod {} must be given before this one", placeInManifest(*mod, "needs"), name));
    }
    mods.push_back(mod);
    checkTotals(mods);
    const ModFile* rules = mod->file("rules.toml");
    std::string source = mod->folder + "/rules.toml";
    layers.push_back({rules != nullptr ? rules->bytes : "", std::move(source), std::move(mod)});
}

std::vector<RulesText> readLayers(std::span<const RuleLayer> layers) {
    if (layers.size() > maxRuleLayers) {
        throw BadInput(fmt::format("past the limit of {} rules files, mods and mutators", maxRuleLayers));
    }
    std::vector<RulesText> texts;
    for (const RuleLayer& layer : layers) {
        if (layer.type == RuleLayer::Type::Mod) {
            addMod(texts, std::make_shared<Mod>(loadMod(findMod(layer.name))));
            continue;
        }
        const auto file =
            layer.type == RuleLayer::Type::File ? std::filesystem::path(layer.name) : mutatorFile(layer.name);
        texts.push_back({readTextFile(file, maxRulesBytes), pathText(file)});
    }
    return texts;
}

std::shared_ptr<const Rulebook> loadLayers(std::span<const RuleLayer> layers) {
    return layers.empty() ? loadRules() : parseRules(readLayers(layers));
}

std::string mapAmong(const ModList& mods, const std::string& nameOrPath) {
    const std::string name = canonicalName(nameOrPath);
    const Mod* mod = modWithFile(mods, "maps/" + name + ".tmx");
    if (mod == nullptr || std::ranges::count(shippedMaps(), name) > 0) return nameOrPath;
    // It is read from the folder, beside its tilesets, where its name may be in other letters.
    std::error_code ignored;
    for (const auto& shelf : std::filesystem::directory_iterator(mod->folder, ignored)) {
        if (canonicalName(pathText(shelf.path().filename())) != "maps") continue;
        for (const auto& file : std::filesystem::directory_iterator(shelf.path(), ignored)) {
            if (canonicalName(pathText(file.path().filename())) == name + ".tmx") return pathText(file.path());
        }
    }
    return nameOrPath;
}

FreshMods rereadMods(const ModList& inForce, std::span<const RuleLayer> layers) {
    std::vector<Mod> onDisk;
    for (const RuleLayer& layer : layers) {
        if (const auto folder = folderOf(layer)) onDisk.push_back(loadMod(*folder));
    }
    FreshMods fresh;
    for (const auto& mod : inForce) {
        const auto found = std::ranges::find(onDisk, mod->name, &Mod::name);
        if (found == onDisk.end()) fresh.missing.push_back(mod->name);
        fresh.mods.push_back(found != onDisk.end() ? refreshed(mod, *found) : mod);
    }
    if (!fresh.mods.empty()) checkTotals(fresh.mods);
    return fresh;
}

std::string stampOfMods(std::span<const RuleLayer> layers) {
    std::string stamp;
    for (const RuleLayer& layer : layers) {
        if (const auto folder = folderOf(layer)) stamp += stampOfMod(*folder);
    }
    return stamp;
}

} // namespace stockade
