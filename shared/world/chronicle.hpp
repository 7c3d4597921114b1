#pragma once

#include "shared/world/ids.hpp"
#include "shared/world/tick.hpp"

#include <string>
#include <vector>

// The story of a match, for its summary. The numbers of the enums are on the wire and in saves.
namespace stockade {

/// One quantity over the course of a match.
struct ChronicleLine {
    enum class Subject : std::uint8_t {
        Centre,    ///< The town centre's least health in each sample, per cent.
        Monsters,  ///< The most monsters of the wave that were abroad at once.
        Villagers, ///< The fewest, indoors or out.
        Score,     ///< A player's, as the sample ended.
    };

    Subject subject = Subject::Centre;
    PlayerId player = PlayerId::None; ///< Whose score it is, and their name.
    std::string name;
    std::vector<int> samples;

    friend bool operator==(const ChronicleLine&, const ChronicleLine&) = default;
};

struct ChronicleNight {
    int night = 0;
    Tick dusk{};
    Tick dawn{}; ///< Or as far as the night has got.

    friend bool operator==(const ChronicleNight&, const ChronicleNight&) = default;
};

/// Something that is worth telling afterwards.
struct ChronicleMoment {
    /// From the least memorable to the most.
    enum class Topic : std::uint8_t {
        Learned,
        Building,
        Villager,
        Down,
        ErrandLost,
        ErrandWon,
        Breach,
        Alarm,
        Lead,
        Dusk,
        Outwitted,
        Boss,
        BossSlain,
        End,
    };

    Tick tick{};
    Topic topic = Topic::Learned;
    int night = 0; ///< As Standing::night, so a day has the number of the night that follows it.
    std::string text;
    int repeats = 0; ///< How often the like happened again before dawn.

    friend bool operator==(const ChronicleMoment&, const ChronicleMoment&) = default;
};

struct Chronicle {
    static constexpr std::size_t maxSamples = 240;
    static constexpr std::size_t maxLines = 16;
    static constexpr std::size_t maxNights = 100;
    static constexpr std::size_t maxMoments = 160;
    static constexpr std::size_t maxTextBytes = 200;

    std::uint64_t seed = 0;
    std::string land; ///< As Level::land.
    int firstNight = 0;
    Tick began{};
    Tick ended{};        ///< Or as far as the match has got.
    int sampleTicks = 0; ///< That each sample spans. 0 until the chronicle begins.
    std::vector<ChronicleLine> lines;
    std::vector<ChronicleNight> nights;
    std::vector<ChronicleMoment> moments; ///< In order of time.
    int wallsLost = 0;                    ///< And gates.
    int buildingsLost = 0;
    int villagersLost = 0;

    friend bool operator==(const Chronicle&, const Chronicle&) = default;
    [[nodiscard]] bool begun() const { return sampleTicks > 0; }
    /// The first line on that subject, or null.
    [[nodiscard]] const ChronicleLine* lineOf(ChronicleLine::Subject subject) const;
    /// Whether it keeps to its limits, has no negative count, and has every time between `began` and `ended`.
    [[nodiscard]] bool wellFormed() const;
};

} // namespace stockade
