#pragma once

#include "shared/net/address.hpp"

#include <filesystem>
#include <map>

namespace stockade {

/// The fingerprint that each server had when it was last joined, by HOST:PORT.
using KnownServers = std::map<std::string, std::string>;

/// Throws BadInput, naming `origin` and the line.
[[nodiscard]] KnownServers parseKnownServers(std::string_view text, std::string_view origin);

/// Empty for a server that is not in the file, or if there is no file. Throws BadInput.
[[nodiscard]] std::string pinnedFingerprint(const std::filesystem::path& file, const ServerAddress& server);
/// Throws BadInput rather than overwrite a damaged file, and std::system_error if it cannot write.
void pinFingerprint(const std::filesystem::path& file, const ServerAddress& server, const std::string& fingerprint);

} // namespace stockade
