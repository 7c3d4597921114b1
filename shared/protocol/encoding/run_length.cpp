#include "shared/protocol/encoding/run_length.hpp"

namespace stockade {
namespace {

constexpr std::size_t longestCopy = 128;
constexpr std::size_t shortestRepeat = 3;
constexpr std::size_t longestRepeat = 130;
constexpr std::size_t repeatBias = longestCopy - shortestRepeat;

std::size_t repeatsAt(ByteView plain, std::size_t at) {
    std::size_t count = 1;
    while (count < longestRepeat && at + count < plain.size() && plain[at + count] == plain[at]) ++count;
    return count;
}

} // namespace

Bytes packRuns(ByteView plain) {
    Bytes runs;
    while (!plain.empty()) {
        std::size_t count = repeatsAt(plain, 0);
        if (count >= shortestRepeat) {
            runs.push_back(static_cast<std::uint8_t>(count + repeatBias));
            runs.push_back(plain[0]);
        } else {
            while (count < longestCopy && count < plain.size() && repeatsAt(plain, count) < shortestRepeat) ++count;
            runs.push_back(static_cast<std::uint8_t>(count - 1));
            runs.insert(runs.end(), plain.data(), plain.data() + count);
        }
        plain = plain.subspan(count);
    }
    return runs;
}

std::optional<Bytes> unpackRuns(ByteView runs, std::size_t maxBytes) {
    Bytes plain;
    while (!runs.empty()) {
        const std::size_t code = runs[0];
        const bool repeats = code >= longestCopy;
        const std::size_t made = repeats ? code - repeatBias : code + 1;
        const std::size_t used = repeats ? 2 : made + 1;
        if (used > runs.size() || made > maxBytes - plain.size()) return std::nullopt;
        if (repeats) {
            plain.insert(plain.end(), made, runs[1]);
        } else {
            plain.insert(plain.end(), runs.data() + 1, runs.data() + used);
        }
        runs = runs.subspan(used);
    }
    return plain;
}

} // namespace stockade
