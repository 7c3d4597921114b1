#pragma once

#include "server/host/admin/command.hpp"
#include "server/host/fleet/ledger_messages.hpp"
#include "server/host/sessions/access_list.hpp"

// The parts of the commands on lists, records and history that a server and a fleet's ledger have in common.
namespace stockade::admin {

[[nodiscard]] Rows rowsOf(AccessList& entries, Date now);

struct Removal {
    AccessEntry entry;
    Fields answer;
};

/// Takes the entry that an `unban` or a `disallow` names out of `entries`. If there is none, the command has been
/// answered.
[[nodiscard]] std::optional<Removal> takeOff(AccessList& entries, Access list, const Command& command, Date now);

/// An identity, an address, a range or a name, as the history spells it.
[[nodiscard]] std::string historyWord(std::string_view word);
[[nodiscard]] ledger::Question historyQuestion(const Command& command);
[[nodiscard]] ledger::Question topQuestion(const Command& command);
void answerWith(const Command& command, const ledger::Question& question, const ledger::Response& response);

} // namespace stockade::admin
