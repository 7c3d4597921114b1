#include "server/cli/check_mod.hpp"

#include "server/content/layered_rules.hpp"
#include "server/content/map_survey.hpp"
#include "server/content/mods/manifest.hpp"
#include "server/content/rules/read_tuning.hpp"
#include "server/host/output/fields.hpp"
#include "server/match/pilots.hpp"
#include "server/replicate/media/media_catalogue.hpp"
#include "shared/net/octets.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/format.h>

#include <tuple>
#include <utility>

namespace stockade {
namespace {

constexpr int creaturesTried = 4; ///< Of each scripted kind.
constexpr int huntTicks = ticksIn(60);
constexpr int maxNightTicks = ticksIn(240);

void addOnce(std::vector<std::string>& list, const std::string& text) {
    if (std::ranges::count(list, text) == 0) list.push_back(text);
}

/// Gives whether it went well.
bool attempt(ModFindings& findings, const auto& check) {
    try {
        check();
        return true;
    } catch (const BadInput& fault) {
        addOnce(findings.errors, fault.what());
        return false;
    }
}

/// A needed mod that is not given is looked for beside this one, and then among those installed.
void addNeeded(std::vector<RulesText>& layers, const Mod& mod, std::size_t depth = 0) {
    for (const std::string& name : mod.needs) {
        const auto isIt = [&](const RulesText& layer) { return layer.mod != nullptr && layer.mod->name == name; };
        if (std::ranges::any_of(layers, isIt)) continue;
        const std::string place = placeInManifest(mod, "needs");
        if (depth == maxMods) throw BadInput(place + ": needs: the mods need each other");
        std::error_code ignored;
        std::filesystem::path folder = std::filesystem::path(mod.folder) / ".." / name;
        try {
            if (!exists(folder / "mod.toml", ignored)) folder = findMod(name);
        } catch (const BadInput&) {
            throw BadInput(fmt::format("{}: needs: cannot find the mod {}; give its folder with --mod", place, name));
        }
        const auto needed = std::make_shared<Mod>(loadMod(folder.lexically_normal()));
        addNeeded(layers, *needed, depth + 1);
        addMod(layers, needed);
    }
}

bool mentions(const ModList& mods, const std::string& word) {
    const auto holds = [&](const ModFile& file) {
        return file.isScript() && file.bytes.find(word) != std::string::npos;
    };
    return std::ranges::any_of(mods, [&](const auto& mod) { return std::ranges::any_of(mod->files, holds); });
}

/// A scripted kind takes any key, so a misspelt one is no error.
void findUnreadKeys(const ScriptValue& table, const Rulebook& book, ModFindings& findings) {
    for (const ScriptValue& key : table.children) {
        if (key.place.empty() || mentions(book.mods, key.key)) continue;
        addOnce(findings.warnings, fmt::format("{}: {}: neither the game nor any script reads it", key.place, key.key));
    }
}

void findUnused(const Mod& mod, const Rulebook& book, ModFindings& findings) {
    const MediaCatalogue sent(book, book.mods);
    for (const ModFile& file : mod.files) {
        const bool isMedia = file.path.starts_with("sprites/") || file.path.starts_with("sounds/");
        if (!isMedia || sent.find(mediaHashOf(octetsOf(file.bytes)))) continue;
        findings.warnings.push_back(fmt::format("{}/{}: no rule names it", mod.folder, file.path));
    }
    for (const std::string& name : behaviourNames()) {
        if (mod.file(scriptPath(name)) == nullptr) continue;
        findings.warnings.push_back(fmt::format(
            "{}/{}: no kind can use it, since the game has a behaviour of that name", mod.folder, scriptPath(name)));
    }
    for (const Tuning& tuning : book.tunings) {
        if (const auto* script = std::get_if<ScriptRules>(&tuning)) findUnreadKeys(*script->keys, book, findings);
    }
    if (book.modKeys == nullptr) return;
    for (const ScriptValue& table : book.modKeys->children) findUnreadKeys(table, book, findings);
}

void checkMaps(const Mod& mod, const Rulebook& book, ModFindings& findings) {
    for (const ModFile& file : mod.files) {
        if (!file.path.starts_with("maps/")) continue;
        const std::string name = pathText(std::filesystem::path(file.path).stem());
        const std::string source = mapAmong(book.mods, name);
        const auto warn = [&](const std::string& text) {
            findings.warnings.push_back(fmt::format("{}/{}: {}", mod.folder, file.path, text));
        };
        if (source == name) {
            warn("the game has a map of this name, which is played in its place");
            continue;
        }
        attempt(findings,
                [&] { std::ranges::for_each(mapWarnings(loadMap(source, book.rules), book.rules, mod.mode), warn); });
    }
    if (mod.map.empty() || modWithFile(book.mods, "maps/" + mod.map + ".tmx") != nullptr) return;
    if (std::ranges::count(shippedMaps(), mod.map) > 0 || mod.map.starts_with("generated")) return;
    findings.errors.push_back(fmt::format("{}: map: there is no maps/{}.tmx", placeInManifest(mod, "map"), mod.map));
}

void collectNotes(Match& match, ModFindings& findings) {
    for (const ScriptNote& note : match.takeScriptNotes()) {
        if (note.level == ScriptNote::Level::Print) continue;
        addOnce(note.level == ScriptNote::Level::Error ? findings.errors : findings.warnings, note.line());
    }
}

/// Plays until the ticks are up, or a night is over.
void play(const std::shared_ptr<const Rulebook>& book, Mode mode, const std::string& map, int ticks,
          ModFindings& findings) {
    MatchSetup setup{.level = std::make_shared<Level>(loadMap(mapAmong(book->mods, map), book->rules).level),
                     .rulebook = book,
                     .mode = mode,
                     .seed = 1,
                     .computerPlayers = 2};
    for (const Kind& kind : book->rules.kinds) {
        const bool scripted = book->tuningOf<ScriptRules>(*book->rules.kindNamed(kind.name)) != nullptr;
        if (scripted) setup.spawns.push_back({kind.name, creaturesTried});
    }
    Match match(setup);
    Pilots pilots(match);
    for (int tick = 0; tick <= ticks && match.standing().night < 2 && !match.finished(); ++tick) {
        if (tick > 0) match.step(pilots.play(match));
        collectNotes(match, findings);
    }
    std::ignore = match.save(); // It warns of a `match.memory` that cannot be kept.
    collectNotes(match, findings);
}

void tryScripts(const Mod& mod, const std::shared_ptr<const Rulebook>& book, ModFindings& findings) {
    const bool hasOwnMap = mod.file("maps/" + mod.map + ".tmx") != nullptr;
    const auto mapFor = [&](Mode mode) {
        if (hasOwnMap && mod.mode == mode) return mod.map;
        return std::string(mode == Mode::Survival ? defaultMap(mode) : "arena");
    };
    const Mode mode = mod.mode.value_or(Mode::Hunt);
    if (mode != Mode::Survival) play(book, mode, mapFor(mode), huntTicks, findings);
    if (mod.mode.value_or(Mode::Survival) != Mode::Survival) return;
    const auto brief = changedRules(*book, "survival.first_day_seconds = 5", "the trial's rules");
    play(brief, Mode::Survival, mapFor(Mode::Survival), maxNightTicks, findings);
}

void surveyContents(const Mod& read, const std::vector<RuleLayer>& before, ModFindings& findings) {
    const auto mod = std::make_shared<const Mod>(read);
    std::shared_ptr<const Rulebook> book;
    const bool hasRules = !mod->name.empty() && attempt(findings, [&] {
        std::vector<RulesText> layers = readLayers(before);
        std::erase_if(layers, [&](const RulesText& layer) { return layer.mod && layer.mod->name == mod->name; });
        addNeeded(layers, *mod);
        addMod(layers, mod);
        book = parseRules(layers);
    });
    // Without its rules, the scripts can still be loaded.
    if (!hasRules) return play(parseRules(std::vector{RulesText{.mod = mod}}), Mode::Hunt, "arena", 0, findings);
    findUnused(*mod, *book, findings);
    checkMaps(*mod, *book, findings);
    if (std::ranges::any_of(mod->files, &ModFile::isScript)) tryScripts(*mod, book, findings);
}

} // namespace

ModFindings surveyMod(const std::string& folder, const std::vector<RuleLayer>& before) {
    ModFindings findings;
    attempt(findings, [&] { surveyContents(loadMod(findMod(folder), findings), before, findings); });
    return findings;
}

int checkMod(const std::string& folder, const std::vector<RuleLayer>& before, bool json) {
    const ModFindings findings = surveyMod(folder, before);
    if (json) {
        printResult({{"errors", findings.errors}, {"warnings", findings.warnings}}, true);
    } else {
        for (const std::string& error : findings.errors) fmt::print("error: {}\n", error);
        for (const std::string& warning : findings.warnings) fmt::print("warning: {}\n", warning);
        if (findings.errors.empty()) fmt::print("No errors{}.\n", findings.warnings.empty() ? " or warnings" : "");
    }
    return findings.errors.empty() ? 0 : 2;
}

} // namespace stockade
