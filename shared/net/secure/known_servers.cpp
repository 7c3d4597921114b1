#include "shared/net/secure/known_servers.hpp"

#include "shared/net/secure/identity.hpp"
#include "shared/os/files.hpp"
#include "shared/os/paths.hpp"
#include "shared/text/typed_text.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>

namespace stockade {
namespace {

KnownServers readKnownServers(const std::filesystem::path& file) {
    constexpr std::size_t maxBytes = 4 * 1024 * 1024;
    if (!std::filesystem::exists(file)) return {};
    const std::string text = readTextFile(file, maxBytes);
    // Emptying the file is a natural way to forget all servers.
    return trimmedLowerCase(text).empty() ? KnownServers{} : parseKnownServers(text, pathText(file));
}

} // namespace

KnownServers parseKnownServers(std::string_view text, std::string_view origin) {
    KnownServers servers;
    for (const NumberedLine& line : linesUnderHeading(text, "known-servers", origin)) {
        try {
            if (line.words.size() != 2 || !parseFingerprint(line.words[1])) {
                throw BadInput("expected HOST:PORT and a fingerprint of 32 hexadecimal digits");
            }
            servers[toString(parseServerAddress(line.words[0]))] = line.words[1];
        } catch (const BadInput& error) {
            throw BadInput(fmt::format("{}:{}: {}", origin, line.number, error.what()));
        }
    }
    return servers;
}

std::string pinnedFingerprint(const std::filesystem::path& file, const ServerAddress& server) {
    return readKnownServers(file)[toString(server)];
}

void pinFingerprint(const std::filesystem::path& file, const ServerAddress& server, const std::string& fingerprint) {
    KnownServers servers = readKnownServers(file);
    std::string& pinned = servers[toString(server)];
    if (pinned == fingerprint) return;
    pinned = fingerprint;
    std::string text = "stockade known-servers 1\n";
    for (const auto& [address, each] : servers) text += fmt::format("{} {}\n", address, each);
    writeFile(file, text, Readers::Owner);
}

} // namespace stockade
