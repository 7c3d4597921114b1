// The input is read as each kind of text that people type: a name, chat, an address, a key file, known servers.
#include "shared/net/secure/identity.hpp"
#include "shared/net/secure/known_servers.hpp"
#include "shared/text/player_text.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <algorithm>
#include <cstdlib>

namespace stockade {
namespace {

bool isPrintable(std::string_view text) {
    return std::ranges::none_of(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; });
}

void checkPlayerText(std::string_view text) {
    const std::string chat = cleanChat(text);
    if (chat.size() > chatLimit.bytes || !isPrintable(chat) || cleanChat(chat) != chat) std::abort();
    const std::string name = cleanName(text);
    TakenNames taken;
    taken.add(name);
    const std::string other = uniqueName(text, [&](std::string_view tried) { return taken.clashWith(tried); });
    if (name.empty() || other == name || other.size() > nameLimit.bytes || cleanName(other) != other) std::abort();
}

void checkAddress(std::string_view text) {
    ServerAddress address = parseServerAddress(text);
    address.fingerprint.clear();
    if (parseServerAddress(toString(address)) != address) std::abort();
}

void checkKeyFile(std::string_view text) {
    if (!parseFingerprint(fingerprintOf(Identity::parse(text, "key").publicKey()))) std::abort();
}

void checkKnownServers(std::string_view text) {
    for (const auto& [address, fingerprint] : parseKnownServers(text, "known")) {
        if (parseServerAddress((address + '#').append(fingerprint)).fingerprint != fingerprint) std::abort();
    }
}

} // namespace
} // namespace stockade

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    for (const auto check : {checkPlayerText, checkAddress, checkKeyFile, checkKnownServers}) {
        try {
            check({reinterpret_cast<const char*>(data), size});
        } catch (const BadInput& refusal) {
            if (!isPrintable(refusal.what())) std::abort();
        }
    }
    return 0;
}
