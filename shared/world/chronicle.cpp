#include "shared/world/chronicle.hpp"

#include "shared/world/standing.hpp"

#include <algorithm>

namespace stockade {

const ChronicleLine* Chronicle::lineOf(ChronicleLine::Subject subject) const {
    const auto line = std::ranges::find(lines, subject, &ChronicleLine::subject);
    return line == lines.end() ? nullptr : &*line;
}

bool Chronicle::wellFormed() const {
    const auto isCount = [](int count) { return count >= 0 && count <= maxCount; };
    const auto isWithin = [this](Tick tick) { return began <= tick && tick <= ended; };
    const auto goodLine = [&](const ChronicleLine& line) {
        return line.subject <= ChronicleLine::Subject::Score && line.samples.size() <= maxSamples &&
               std::ranges::all_of(line.samples, isCount);
    };
    const auto goodNight = [&](const ChronicleNight& night) {
        return isCount(night.night) && isWithin(night.dusk) && isWithin(night.dawn);
    };
    const auto goodMoment = [&](const ChronicleMoment& moment) {
        return moment.topic <= ChronicleMoment::Topic::End && isWithin(moment.tick) && isCount(moment.night) &&
               isCount(moment.repeats);
    };
    return began <= ended && isCount(ended - began) && lines.size() <= maxLines && nights.size() <= maxNights &&
           moments.size() <= maxMoments &&
           std::ranges::all_of(
               std::initializer_list<int>{firstNight, sampleTicks, wallsLost, buildingsLost, villagersLost}, isCount) &&
           std::ranges::all_of(lines, goodLine) && std::ranges::all_of(nights, goodNight) &&
           std::ranges::all_of(moments, goodMoment);
}

} // namespace stockade
