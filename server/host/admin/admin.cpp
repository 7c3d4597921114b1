#include "server/host/admin/admin.hpp"

#include "server/host/admin/commands.hpp"
#include "server/host/admin/verbs.hpp"

namespace stockade {
namespace {

constexpr AdminVerb<AdminContext> verbs[] = {
    {"players", "", 0, 0, admin::players, "List who is on, and whose characters are held"},
    {"say", "TEXT", 1, anyWords, admin::say, "Speak to everyone"},
    {"kick", "PLAYER [REASON]", 1, anyWords, admin::kick, "Remove a player, who may come back"},
    {"ban", "PLAYER|ADDRESS [SPAN] [REASON]", 1, anyWords, admin::ban, "Keep out, for good or for 30m, 12h, 7d"},
    {"unban", "PLAYER|ADDRESS", 1, 1, admin::unban, "Lift a ban"},
    {"bans", "", 0, 0, admin::bans, "List the bans in force"},
    {"allow", "PLAYER|ADDRESS [NOTE]", 1, anyWords, admin::allow, "Put on the list of --allow-list"},
    {"disallow", "PLAYER|ADDRESS", 1, 1, admin::disallow, "Take off it"},
    {"allowed", "", 0, 0, admin::allowed, "Show the list, and who was turned away"},
    {"history", "[PLAYER|ADDRESS]", 0, 1, admin::history, "Show the latest joins, kicks and bans"},
    {"map", "[MAP [MODE]]", 0, 2, admin::map, "Start a match on that map, or on the next in turn"},
    {"start", "", 0, 0, admin::start, "End the lobby, ready or not"},
    {"save", "", 0, 0, admin::save, "Save the match now"},
    {"saves", "", 0, 0, admin::saves, "List the running match's save, and those set aside"},
    {"restore", "ID", 1, 1, admin::restore, "Go back to one of the saves"},
    {"reload", "", 0, 0, admin::reload, "Read the mods' scripts, sprites and sounds again"},
    {"top", "[N]", 0, 1, admin::top, "Show the leaderboard"},
    {"invite", "", 0, 0, admin::invite, "Show what to give a friend"},
    {"pause", "", 0, 0, admin::pause, "Stop the clock"},
    {"resume", "", 0, 0, admin::resume, "Start it again"},
    {"restart", "[SPAN|cancel]", 0, 1, admin::restart, "Save, read the settings again, and resume"},
    {"stop", "[SPAN|cancel]", 0, 1, admin::stop, "Save and exit, now or after warning the players"},
};

} // namespace

void obeyAdmin(const AdminContext& host, const Command& command) { obeyVerbs<AdminContext>(verbs, host, command); }

void AdminContext::answerFromStore(const Command& command, std::string_view name, std::function<Rows(Store&)> read,
                                   Fields others) const {
    const auto fields = std::make_shared<Fields>(std::move(others));
    storage.post(
        name, [fields, name, read = std::move(read)](Store& store) { fields->emplace_back(name, read(store)); },
        [fields, command](const Storage::Failure& failure) {
            if (failure) return command.fail(*failure);
            command.answer({.fields = *fields});
        });
}

} // namespace stockade
