// The input is a replay file. It is either refused by name, or can be played and sought in.
#include "client/link/replay.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace stockade;
    try {
        Replay replay(std::string(data, data + size), "fuzzed");
        Instant now;
        for (const double share : {1.0, 0.3}) {
            for (int frame = 0; frame < 5; ++frame) replay.update(now += std::chrono::milliseconds(100));
            replay.seek(share * replay.length());
            const bool sound = replay.position() >= 0 && replay.position() <= replay.length() &&
                               std::isfinite(replay.focus().x + replay.focus().y);
            if (!sound) std::abort();
        }
    } catch (const BadInput& refusal) {
        if (!std::string_view(refusal.what()).starts_with("fuzzed:")) std::abort();
    }
    return 0;
}
