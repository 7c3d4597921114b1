// The input is what one end of a link between a server and its ledger sends: an introduction, or lines of messages.
#include "server/host/fleet/ledger_messages.hpp"

#include <algorithm>
#include <cstdlib>

namespace stockade {
namespace {

/// Reads the input in pieces of this size, and encodes its messages again. Empty if it is refused.
std::optional<Bytes> rewritten(ByteView input, std::size_t pieceBytes) {
    ledger::Reader reader;
    Bytes lines;
    for (std::size_t at = 0; at < input.size(); at += pieceBytes) {
        const auto messages = reader.take(input.subspan(at, std::min(pieceBytes, input.size() - at)));
        if (!messages) return std::nullopt;
        for (const ledger::Message& message : *messages) {
            for (const Bytes& piece : ledger::encode(message)) lines.insert(lines.end(), piece.begin(), piece.end());
        }
    }
    return lines;
}

} // namespace
} // namespace stockade

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    const ByteView input(data, size);
    if (const std::optional<ledger::Introduction> introduction = ledger::decodeIntroduction(input)) {
        const Bytes again = ledger::encodeIntroduction(*introduction);
        if (again.size() > size || !std::ranges::equal(again, input.first(again.size()))) std::abort();
    }
    const std::optional<Bytes> lines = rewritten(input, size);
    if (rewritten(input, 7) != lines) std::abort();
    if (lines && rewritten(*lines, lines->size()) != lines) std::abort();
    return 0;
}
