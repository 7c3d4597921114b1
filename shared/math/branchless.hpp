// && and || skip their second test with a branch. Where the first is true at random, as for the units of a crowd, the
// processor guesses that branch wrong so often that making both tests is faster.
#pragma once

namespace stockade {

[[nodiscard]] constexpr bool both(bool one, bool other) { return (unsigned{one} & unsigned{other}) != 0; }
[[nodiscard]] constexpr bool either(bool one, bool other) { return (unsigned{one} | unsigned{other}) != 0; }
/// The value, or else 0.
[[nodiscard]] constexpr unsigned onlyIf(bool condition, unsigned value) { return unsigned{condition} * value; }

} // namespace stockade
