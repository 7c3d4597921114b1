#include "server/cli/subcommands.hpp"
#include "server/host/admin/admin_socket.hpp"

#include <fmt/core.h>

namespace stockade {

int administer(const Settings& settings, const std::vector<std::string>& words, bool json) {
    if (words.empty()) throw BadInput("admin: a COMMAND is required; 'help' lists them");
    const AdminAnswer answer = callAdminSocket(settings.dataFolder, words, json);
    const bool failed = answer.verdict != Verdict::Done;
    if (failed) fmt::print(stderr, "{}", answer.text);
    if (json || !failed) fmt::print("{}", answer.text);
    return static_cast<int>(answer.verdict);
}

} // namespace stockade
