#include "shared/world/view/state.hpp"

#include <array>

namespace stockade {

std::string_view nameOf(State state) {
    static constexpr std::array names{
        "idle",   "roam",  "chase",   "attack",  "search", "flee",    "recover", "shoot",  "wander", "dodge",
        "pursue", "aggro", "march",   "to_tree", "chop",   "deliver", "panic",   "walk",   "dash",   "down",
        "away",   "fly",   "wind_up", "charge",  "summon", "stunned", "probe",   "report", "watch",  "stalk",
        "circle", "pin",   "pinned",  "escort",  "douse",  "abduct",  "to_work", "hew",    "repair", "shelter",
        "follow", "root",  "dive",    "surface", "lured",  "feed",    "scripted"};
    const auto index = static_cast<std::size_t>(state);
    return index < names.size() ? names[index] : "unknown";
}

} // namespace stockade
