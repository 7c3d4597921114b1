#include "server/host/admin/commands.hpp"
#include "server/host/matches/live_mods.hpp"

namespace stockade::admin {

void reload(const AdminContext& host, const Command& command) {
    const Match& match = host.guestList.hosted().match;
    if (match.mods().empty()) return command.fail("this match has no mods");
    const std::vector<std::string> faults = reloadMods(host.env, host.guestList.hosted());
    if (!faults.empty()) {
        return command.answer({Verdict::Failed, {{"error", "the old scripts go on"}, {"faults", faults}}});
    }
    std::vector<std::string> names;
    for (const auto& mod : match.mods()) names.push_back(mod->name);
    host.autosave.save(command.onceStored({{"reloaded", names}}, "; the mods were reloaded all the same"));
}

} // namespace stockade::admin
