#include "server/host/admin/list_commands.hpp"

#include "server/host/admin/targets.hpp"
#include "shared/text/player_text.hpp"

#include <fmt/core.h>

namespace stockade::admin {
namespace {

constexpr int historyRows = 100;
constexpr int usualLeaders = 10;

} // namespace

Rows rowsOf(AccessList& entries, Date now) {
    Rows rows;
    for (const AccessEntry& entry : entries.inForce(now)) rows.push_back(fieldsOf(entry));
    return rows;
}

std::optional<Removal> takeOff(AccessList& entries, Access list, const Command& command, Date now) {
    const bool ban = list == Access::Banned;
    const std::string& word = command.words[1];
    std::vector<KnownPlayer> listed;
    for (const AccessEntry& entry : entries.inForce(now)) listed.push_back({entry.target, entry.name});
    const std::optional<AccessEntry> meant = findTarget(word, listed);
    const auto cover = [&] { return meant ? entries.findCover(meant->target, now) : nullptr; };
    const AccessEntry* entry = cover();
    if (entry == nullptr) {
        command.fail(fmt::format("{} is not {}", word, ban ? "banned" : "on the list"));
        return std::nullopt;
    }
    if (entry->target != meant->target) {
        command.fail(fmt::format("{} has no entry of its own; the range {} holds it", word, entry->target));
        return std::nullopt;
    }
    Removal removal{*entry, {{ban ? "unbanned" : "disallowed", entry->target}}};
    entries.remove(removal.entry.target);
    if (const AccessEntry* range = cover()) {
        removal.answer.emplace_back(ban ? "still_banned_by" : "still_allowed_by", range->target);
    }
    return removal;
}

std::string historyWord(std::string_view word) {
    // Folding would cut these to the length of a name.
    if (const std::optional<std::string> identity = parseFingerprint(word)) return *identity;
    if (const std::optional<IpAddress> address = parseIpAddress(word)) return toString(*address);
    return parseAddressTarget(word).value_or(foldName(word));
}

ledger::Question historyQuestion(const Command& command) {
    return {.historyOf = command.words.size() > 1 ? historyWord(command.words[1]) : "", .rows = historyRows};
}

ledger::Question topQuestion(const Command& command) {
    return {.rows = command.words.size() > 1 ? countIn(command.words[1], ledger::maxRows) : usualLeaders};
}

void answerWith(const Command& command, const ledger::Question& question, const ledger::Response& response) {
    if (response.failure) return command.fail(*response.failure);
    Rows rows;
    for (const HistoryEntry& entry : response.history) {
        rows.push_back({{"at", toString(entry.at)},
                        {"event", entry.event},
                        {"name", entry.name},
                        {"target", entry.target},
                        {"address", entry.address},
                        {"detail", entry.detail}});
    }
    for (const PlayerRecord& record : response.leaders) {
        rows.push_back({{"name", record.name},
                        {"score", record.score},
                        {"kills", record.kills},
                        {"deaths", record.deaths},
                        {"matches", record.matches},
                        {"wins", record.wins},
                        {"best_night", record.bestNight},
                        {"identity", record.identity}});
    }
    command.answer({.fields = {{question.historyOf ? "history" : "top", rows}}});
}

} // namespace stockade::admin
