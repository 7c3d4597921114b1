// The last resort against a script that is slow within its steps.
//
// Some of Lua's work cannot be counted from outside: comparing long strings, passing on many arguments, or stepping
// over the empty slots of a table. So each call is timed as well, by a clock that the program hands in.
//
// The clock can only stop a script, and only after far longer than its steps should take. The time between two looks
// counts for at most maxGap, so a program that was suspended blames no script for it.
#pragma once

#include <cstdint>

namespace stockade {

class ScriptWatchdog {
public:
    /// Gives the microseconds since any fixed moment.
    using Clock = std::int64_t (*)();

    // In microseconds.
    static constexpr std::int64_t maxPerCall = 250'000;
    static constexpr std::int64_t maxPerTick = 1'000'000; ///< For a mod's thoughts, and again for its hooks.
    static constexpr std::int64_t maxGap = 50'000;

    /// For all matches, and not while one is running a script. Without a clock, no script is timed.
    static void useClock(Clock clock);

    void start();
    /// Call it often. It looks at the clock only now and then.
    [[nodiscard]] bool isOverdue() {
        if (++asked_ % askedPerLook == 0) look();
        return taken_ > maxPerCall;
    }
    void look();
    /// From the start to the last look.
    [[nodiscard]] std::int64_t taken() const { return taken_; }

private:
    static constexpr unsigned askedPerLook = 4;

    unsigned asked_ = 0;
    std::int64_t lastLook_ = 0;
    std::int64_t taken_ = 0;
};

} // namespace stockade
