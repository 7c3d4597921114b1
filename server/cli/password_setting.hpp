#pragma once

#include "server/host/settings.hpp"

namespace stockade {

/// The password that the settings give, or empty for an open server. Throws BadInput if nobody could type it, or if
/// one was meant and the server would be open all the same.
[[nodiscard]] std::string passwordOf(const Settings& settings);

/// What a ledger and its servers know each other by. Throws BadInput if there is none.
[[nodiscard]] std::string ledgerPasswordOf(const Settings& settings);

/// Throws BadInput if this password file is a pipe or a device, of which a second read might wait for ever.
void checkRereadable(const std::optional<std::filesystem::path>& file);

} // namespace stockade
