#include "server/host/matches/live_mods.hpp"

#include "server/content/layered_rules.hpp"

#include <utility>

namespace stockade {
namespace {

void logNote(const Log& log, const ScriptNote& note) {
    const Fields fields{{"at", note.fullPlace()}, {"text", note.text}};
    if (note.level == ScriptNote::Level::Error) log.error("script failed", fields);
    if (note.level == ScriptNote::Level::Warning) log.warn("script warning", fields);
    if (note.level == ScriptNote::Level::Print) log.info("script says", fields);
}

/// Guests read the chat too, so it names no folder of the host's.
std::string chatLineOf(const ScriptNote& note) { return note.place + ": " + note.text; }

std::vector<ScriptNote> switchTo(const Log& log, HostedMatch& hosted, const ModList& mods) {
    std::vector<ScriptNote> faults = hosted.match.reloadScripts(mods);
    for (const ScriptNote& fault : faults) logNote(log, fault);
    if (!faults.empty()) return faults;
    hosted.clients.replicator.offerMedia(*hosted.plan.setup.rulebook, mods);
    log.info("mods reloaded", {{"tick", countOf(hosted.match.now())}});
    return {};
}

} // namespace

std::vector<std::string> reloadMods(const HostEnvironment& env, HostedMatch& hosted) {
    std::vector<std::string> faults;
    try {
        const FreshMods fresh = rereadMods(hosted.match.mods(), env.settings.match.layers);
        for (const std::string& name : fresh.missing) faults.push_back("no --mod leads to a folder of the mod " + name);
        if (!faults.empty()) return faults;
        for (const ScriptNote& fault : switchTo(env.log, hosted, fresh.mods)) faults.push_back(fault.line());
    } catch (const BadInput& fault) {
        faults.emplace_back(fault.what());
    }
    return faults;
}

std::vector<std::string> LiveMods::update(HostedMatch& hosted) {
    std::vector<std::string> lines;
    const bool attached = env_.settings.attached;
    // The window has joined by the first tick, and can then be told.
    if (hosted.match.mods().empty() || (attached && hosted.match.now() == Tick{})) return lines;
    if (attached && env_.now() >= lookAt_) reloadIfSaved(hosted, lines);
    for (const ScriptNote& note : hosted.match.takeScriptNotes()) {
        logNote(env_.log, note);
        if (attached) lines.push_back(chatLineOf(note));
    }
    return lines;
}

void LiveMods::reloadIfSaved(HostedMatch& hosted, std::vector<std::string>& lines) {
    lookAt_ = env_.now() + lookEvery;
    const std::vector<RuleLayer>& layers = env_.settings.match.layers;
    try {
        const std::string stamp = stampOfMods(layers);
        if (std::exchange(stamp_, stamp) == stamp) return;
        toldUnreadable_ = false;
        const ModList fresh = rereadMods(hosted.match.mods(), layers).mods;
        if (fresh == hosted.match.mods()) return;
        for (const ScriptNote& fault : switchTo(env_.log, hosted, fresh)) lines.push_back(chatLineOf(fault));
        lines.emplace_back(lines.empty() ? "The mods were reloaded" : "The old scripts go on");
    } catch (const BadInput& fault) {
        if (std::exchange(toldUnreadable_, true)) return;
        env_.log.error("mods not reloaded", {{"cause", fault.what()}});
        lines.emplace_back("The mods were not reloaded; check-mod says why");
    }
}

} // namespace stockade
