#include "server/match/chronicle/chronicler.hpp"

#include "server/match/chronicle/moments.hpp"
#include "server/sim/village/village.hpp"

#include <algorithm>
#include <cmath>

namespace stockade {
namespace {

using Subject = ChronicleLine::Subject;

int merged(Subject subject, int earlier, int later) {
    if (subject == Subject::Score) return later;
    return subject == Subject::Monsters ? std::max(earlier, later) : std::min(earlier, later);
}

void halveSamples(Chronicle& chronicle) {
    chronicle.sampleTicks *= 2;
    for (ChronicleLine& line : chronicle.lines) {
        std::vector<int>& samples = line.samples;
        for (std::size_t first = 0; first < samples.size(); first += 2) {
            samples[first / 2] = merged(line.subject, samples[first], samples[std::min(first + 1, samples.size() - 1)]);
        }
        samples.resize((samples.size() + 1) / 2);
    }
}

/// The index of the sample that is being filled now. Makes room for it.
std::size_t currentSample(Chronicle& chronicle) {
    const auto index = [&] {
        return static_cast<std::size_t>((chronicle.ended - chronicle.began - 1) / chronicle.sampleTicks);
    };
    while (index() >= Chronicle::maxSamples) halveSamples(chronicle);
    return index();
}

void note(ChronicleLine& line, std::size_t sample, int value) {
    std::vector<int>& samples = line.samples;
    value = std::clamp(value, 0, maxCount);
    if (sample < samples.size()) {
        samples[sample] = merged(line.subject, samples[sample], value);
        return;
    }
    // Nothing is noted while a summary shows, so endless play begins with a gap.
    samples.resize(sample, samples.empty() ? 0 : samples.back());
    samples.push_back(value);
}

int centrePerCent(const World& world) {
    const Structure* centre = townCentreOf(world);
    return centre != nullptr ? static_cast<int>(std::ceil(100 * centre->health / centre->maxHealth)) : 0;
}

/// Those who are stranded in the wild have no trade yet, and do not count.
int villagersOf(const World& world) {
    if (world.standing.trades.empty())
        return static_cast<int>(world.villagers.size() + world.shelteredVillagers.size());
    int count = 0;
    for (const Trade& trade : world.standing.trades) count += trade.working;
    return count;
}

void sampleVillage(Chronicle& chronicle, const World& world, std::size_t sample) {
    if (chronicle.lines.empty()) chronicle.lines = {{Subject::Centre}, {Subject::Monsters}, {Subject::Villagers}};
    for (ChronicleLine& line : chronicle.lines) {
        if (line.subject == Subject::Centre) note(line, sample, centrePerCent(world));
        if (line.subject == Subject::Monsters) note(line, sample, world.waveMonsters);
        if (line.subject == Subject::Villagers) note(line, sample, villagersOf(world));
    }
}

int latestOf(const ChronicleLine& line) { return line.samples.empty() ? 0 : line.samples.back(); }

/// A player gets a line on first scoring. With none to spare, it is taken from whoever they have overtaken.
ChronicleLine* scoreLineOf(Chronicle& chronicle, const Player& player) {
    std::vector<ChronicleLine>& lines = chronicle.lines;
    const auto own = std::ranges::find_if(
        lines, [&](const ChronicleLine& line) { return line.player == player.id && line.name == player.name; });
    if (own != lines.end()) return &*own;
    if (player.tally.score <= 0) return nullptr;
    const ChronicleLine fresh{Subject::Score, player.id, player.name};
    if (lines.size() < Chronicle::maxLines) return &lines.emplace_back(fresh);
    ChronicleLine& last = *std::ranges::min_element(lines, {}, latestOf);
    return latestOf(last) < player.tally.score ? &(last = fresh) : nullptr;
}

void sampleScores(Chronicle& chronicle, const World& world, std::size_t sample) {
    for (const Player& player : world.players) {
        if (ChronicleLine* line = scoreLineOf(chronicle, player)) note(*line, sample, player.tally.score);
    }
}

void noteNight(Chronicle& chronicle, const World& world) {
    if (world.standing.phase != Phase::Night) return;
    std::vector<ChronicleNight>& nights = chronicle.nights;
    if (nights.empty() || nights.back().night != world.standing.night) {
        if (nights.size() == Chronicle::maxNights) nights.erase(nights.begin());
        nights.push_back({world.standing.night, world.now});
    }
    nights.back().dawn = world.now;
}

} // namespace

void writeChronicle(Chronicle& chronicle, const World& world) {
    const Standing& standing = world.standing;
    const bool over = standing.phase == Phase::Over;
    if (over && standing.phaseBegan != world.now) return;
    if (!chronicle.begun()) {
        chronicle.firstNight = standing.night;
        chronicle.began = world.now - 1;
        chronicle.sampleTicks = ticksPerSecond;
    }
    if (world.now - chronicle.began > maxCount) return;
    chronicle.ended = world.now;
    noteMoments(chronicle, world);
    if (standing.features.nights) noteNight(chronicle, world);
    if (!over && (world.now - chronicle.began) % ticksPerSecond != 0) return;
    const std::size_t sample = currentSample(chronicle);
    if (standing.features.nights) {
        sampleVillage(chronicle, world, sample);
    } else {
        sampleScores(chronicle, world, sample);
    }
}

} // namespace stockade
