#include "server/cli/password_setting.hpp"

#include "shared/os/files.hpp"
#include "shared/os/paths.hpp"
#include "shared/text/player_text.hpp"

#include <fmt/core.h>

namespace stockade {
namespace {

constexpr std::size_t maxPasswordFileBytes = 4096;

std::string passwordIn(const std::filesystem::path& file) {
    const std::string text = readTextFile(file, maxPasswordFileBytes);
    std::string line = text.substr(0, text.find_first_of("\r\n"));
    // Otherwise a secret that failed to mount would leave the server open to all.
    if (cleanChat(line).empty()) throw BadInput(fmt::format("{}: the first line holds no password", pathText(file)));
    return line;
}

std::string checked(const std::string& password) {
    if (!isUtf8Text(password)) throw BadInput("the password is not UTF-8 text, so no player could type it");
    if (cleanChat(password).empty()) throw BadInput("the password is blank");
    return password;
}

} // namespace

std::string passwordOf(const Settings& settings) {
    const SettingOrigins& origins = settings.match.origins;
    if (settings.passwordFile)
        return origins.blame("password-file", [&] { return passwordIn(*settings.passwordFile); });
    if (!settings.password.empty()) return origins.blame("password", [&] { return checked(settings.password); });
    if (settings.emptySecret.empty()) return {};
    throw BadInput(fmt::format("{} is set but empty, perhaps by a $ that was expanded. Give the password in single "
                               "quotes, or unset the variable for an open server",
                               settings.emptySecret));
}

std::string ledgerPasswordOf(const Settings& settings) {
    if (!settings.ledgerPasswordFile) {
        throw BadInput("a ledger and its servers need a password in common: add --ledger-password-file FILE");
    }
    return settings.match.origins.blame("ledger-password-file",
                                        [&] { return passwordIn(*settings.ledgerPasswordFile); });
}

void checkRereadable(const std::optional<std::filesystem::path>& file) {
    std::error_code unreadable;
    if (file && is_other(*file, unreadable)) {
        throw BadInput(fmt::format("{}: a pipe or a device is read only once, at the start", pathText(*file)));
    }
}

} // namespace stockade
