#include "shared/net/hub/invite_code.hpp"

#include "shared/net/octets.hpp"
#include "shared/net/secure/secrets.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>

#include <cctype>

namespace stockade {
namespace {

constexpr std::string_view alphabet = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
constexpr unsigned bitsPerSymbol = 5;
constexpr unsigned symbols = 12;
constexpr unsigned symbolsPerGroup = 4;

char symbolMeantBy(char typed) {
    const auto letter = static_cast<char>(std::toupper(static_cast<unsigned char>(typed)));
    if (letter == 'O') return '0';
    return letter == 'I' || letter == 'L' ? '1' : letter;
}

} // namespace

InviteCode inviteCodeOf(const PublicKey& server) {
    const Digest fingerprint = digestOf(server);
    return InviteCode{OctetReader(fingerprint).number<std::uint64_t>() >> (64 - symbols * bitsPerSymbol)};
}

std::string toString(InviteCode code) {
    std::string text;
    for (unsigned left = symbols; left-- > 0;) {
        text += alphabet[(static_cast<std::uint64_t>(code) >> (left * bitsPerSymbol)) % alphabet.size()];
        if (left > 0 && left % symbolsPerGroup == 0) text += '-';
    }
    return text;
}

InviteCode parseInviteCode(std::string_view text) {
    std::uint64_t bits = 0;
    std::size_t count = 0;
    for (const char typed : text) {
        // Word processors turn hyphens and spaces into their kin outside ASCII.
        if (std::isalnum(static_cast<unsigned char>(typed)) == 0) continue;
        const std::size_t value = alphabet.find(symbolMeantBy(typed));
        if (value == alphabet.npos) throw BadInput("a code never has the letter U");
        bits = bits << bitsPerSymbol | value;
        ++count;
    }
    if (count != symbols) {
        throw BadInput(fmt::format("the code before @ has {} letters and digits, and should have {}", count, symbols));
    }
    return InviteCode{bits};
}

} // namespace stockade
