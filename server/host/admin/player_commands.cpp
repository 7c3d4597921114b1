#include "server/host/admin/commands.hpp"
#include "server/host/admin/list_commands.hpp"
#include "server/host/admin/span.hpp"
#include "server/host/admin/targets.hpp"
#include "shared/net/secure/identity.hpp"
#include "shared/text/player_text.hpp"

#include <fmt/core.h>

#include <cmath>

namespace stockade::admin {
namespace {

std::span<const std::string> wordsFrom(const Command& command, std::size_t first) {
    return std::span(command.words).subspan(first);
}

/// The latest leavers, and those whose characters are remembered.
std::vector<KnownPlayer> playersGone(const GuestList& guestList) {
    std::vector<KnownPlayer> gone(guestList.leavers().begin(), guestList.leavers().end());
    for (const AbsentPlayer& one : guestList.hosted().seats.absent())
        gone.push_back({one.identity, one.character.name});
    return gone;
}

/// The target that a command's first word names. If there is none, the command has been answered.
std::optional<AccessEntry> targetOf(const Command& command, std::span<const KnownPlayer> first,
                                    std::span<const KnownPlayer> others) {
    refuseSplitName(wordsFrom(command, 1), first);
    refuseSplitName(wordsFrom(command, 1), others);
    std::optional<AccessEntry> target = findTarget(command.words[1], first, others);
    if (!target) command.fail(fmt::format("{} is no player here, nor an identity or an address", command.words[1]));
    return target;
}

void removeEntry(const AdminContext& host, const Command& command, Access list) {
    if (const auto removal = takeOff(host.access.entries(list), list, command, host.env.date())) {
        host.access.remove(list, removal->entry,
                           command.onceStored(removal->answer, "; the entry will be back after a restart"));
    }
}

/// Answers from the fleet's ledger if there is one, and otherwise from the server's own database.
void consult(const AdminContext& host, const Command& command, const ledger::Question& question) {
    const auto answer = [command, question](const ledger::Response& response) {
        answerWith(command, question, response);
    };
    if (host.fleet != nullptr) return host.fleet->ask(question, answer);
    const auto response = std::make_shared<ledger::Response>();
    host.storage.post(
        question.historyOf ? "history" : "top",
        [response, question](Store& store) { *response = ledger::lookUp(store, question); },
        [response, answer](const Storage::Failure& failure) {
            response->failure = failure;
            answer(*response);
        });
}

} // namespace

void players(const AdminContext& host, const Command& command) {
    Rows connected;
    for (const auto& [peer, guest] : host.guestList.guests()) {
        const LinkQuality quality = host.env.transport.quality(peer);
        connected.push_back({{"name", guest.name},
                             {"identity", guest.identity},
                             {"address", toString(guest.address)},
                             {"ping_ms", quality.roundTrip / std::chrono::milliseconds(1)},
                             {"loss_percent", std::lround(quality.loss * 100)},
                             {"spectator", !guest.plays()}});
    }
    Rows away;
    for (const auto& [identity, seat] : host.guestList.hosted().seats.all()) {
        if (seat.awaySince) away.push_back({{"name", seat.name}, {"identity", identity}});
    }
    command.answer({.fields = {{"players", connected}, {"away", away}}});
}

void say(const AdminContext& host, const Command& command) {
    const std::string text = textOf(wordsFrom(command, 1));
    if (text.empty()) throw BadInput("there is nothing to say in that");
    host.env.log.info("admin says", {{"text", text}});
    host.guestList.tellAll(ChatLine{.text = text});
    command.answer({.fields = {{"said", text}}});
}

void kick(const AdminContext& host, const Command& command) {
    const std::vector<KnownPlayer> here = playersHere(host.guestList);
    refuseSplitName(wordsFrom(command, 1), here);
    const std::optional<KnownPlayer> player = findPlayer(command.words[1], here);
    if (!player) return command.fail(fmt::format("nobody here is called {}", command.words[1]));
    host.access.kick(*player, textOf(wordsFrom(command, 2)));
    command.answer({.fields = {{"kicked", player->name}}});
}

void ban(const AdminContext& host, const Command& command) {
    std::optional<AccessEntry> entry = targetOf(command, playersHere(host.guestList), playersGone(host.guestList));
    if (!entry) return;
    const BanTerms terms = parseBanTerms(wordsFrom(command, 2));
    if (terms.span) entry->until = host.env.date() + *terms.span;
    entry->reason = terms.reason;
    host.access.add(Access::Banned, *entry,
                    command.onceStored({{"banned", fieldsOf(*entry)}}, "; the ban holds until the server stops"));
}

void unban(const AdminContext& host, const Command& command) { removeEntry(host, command, Access::Banned); }

void bans(const AdminContext& host, const Command& command) {
    command.answer({.fields = {{"bans", rowsOf(host.access.entries(Access::Banned), host.env.date())}}});
}

void allow(const AdminContext& host, const Command& command) {
    // Anyone can knock under a friend's name, so a name that both go by must be told apart by identity.
    std::vector<KnownPlayer> present = playersHere(host.guestList);
    present.insert(present.end(), host.access.turnedAway().begin(), host.access.turnedAway().end());
    std::optional<AccessEntry> entry = targetOf(command, present, playersGone(host.guestList));
    if (!entry) return;
    entry->reason = textOf(wordsFrom(command, 2));
    const Fields answer{{"allowed", fieldsOf(*entry)}, {"enforced", host.env.settings.allowList}};
    host.access.add(Access::Allowed, *entry, command.onceStored(answer, "; the entry holds until the server stops"));
}

void disallow(const AdminContext& host, const Command& command) { removeEntry(host, command, Access::Allowed); }

void allowed(const AdminContext& host, const Command& command) {
    Rows refused;
    for (const KnownPlayer& one : host.access.turnedAway()) {
        refused.push_back({{"name", one.name}, {"identity", one.identity}, {"address", one.address}});
    }
    command.answer({.fields = {{"enforced", host.env.settings.allowList},
                               {"allowed", rowsOf(host.access.entries(Access::Allowed), host.env.date())},
                               {"turned_away", refused}}});
}

void history(const AdminContext& host, const Command& command) {
    host.access.flushHistory();
    consult(host, command, historyQuestion(command));
}

void top(const AdminContext& host, const Command& command) { consult(host, command, topQuestion(command)); }

} // namespace stockade::admin
