#include "client/ui/match_pages/field_notes.hpp"

namespace stockade::ui {

std::span<const FieldNote> fieldNotes() {
    static constexpr std::array<FieldNote, 5> notes{{
        {"What they know",
         "icon.eye",
         "The horde knows only what it has seen: the towers that its scouts got home to tell of, and the places where "
         "it was seen to die. It goes round those, and forgets a little with each dawn. The map shows what it "
         "believes.\n"
         "So a dead scout tells nothing, and a live one can be lied to. Hob's tower is a bedsheet on four poles, and "
         "they have not come that way since. They come by the spikes instead.",
         {"scout", "decoy", "spikes"}},
        {"The night's mind",
         "icon.moon",
         "Something out there is watching how we fare. It sends them until we are hard pressed, holds its breath, and "
         "lets us bind our wounds. Then it sends the rest. Do not take that for mercy: it has never sent one fewer.\n"
         "Each night it has a plan, be that a siege, a raid, a feint or a flood. The forecast tells which, how many "
         "and from where, and it has not been wrong yet. We call it the director, having run out of ruder names.",
         {"swarmling", "brute", "spitter", "stalker"}},
        {"A proper fort",
         "icon.improve",
         "Stand right beside a wall, and you shoot over it. Brutes break in where they think it weakest, so the red "
         "route that you see while building is worth a look.\n"
         "Arrows are for the few, the catapult for the many, the ballista for the large, and frost for the hasty. None "
         "sees far by night without a torch. Stone raises walls, and improves each tower in one of two ways. It comes "
         "from a quarry, and the good rock is always a long walk from supper.",
         {"tower", "catapult", "ballista_tower", "frost_tower"}},
        {"Errands",
         "icon.errand_relic",
         "Each day brings one piece of news from the wild, and it keeps only until dusk. Burn a lair, and it sends "
         "nothing that night. Lead stranded folk home, and they stay. Bring back a relic, and everyone is the better "
         "for it.\n"
         "All are guarded, but guards see only what is before them. Keep out of their cones, and put trees between "
         "you. Nobody has to go, and the wall will not build itself meanwhile.",
         {"icon.errand_lair", "icon.errand_rescue", "icon.errand_relic"}},
        {"Trades",
         "icon.villagers",
         "Whoever has been told nothing else cuts wood. Quarry workers need a quarry, and guards a post. Masons mend "
         "things with our wood, even by night, and want everyone to know it.\n"
         "Ring the bell, and all but the guards run indoors, where no stalker or wisp can get at them. Nor does any "
         "work get done, so do sound the all clear. Last time, they had started a play.",
         {"lumberjack", "quarrier", "mason", "guard"}},
    }};
    return notes;
}

} // namespace stockade::ui
