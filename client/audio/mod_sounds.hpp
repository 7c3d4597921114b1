#pragma once

#include "client/audio/sounds.hpp"

#include <map>

namespace stockade {

class MatchMedia;

/// The sounds of a match's mods, decoded, and which cues play them. It needs no sound device.
class ModSounds {
public:
    /// Of all the sounds together: 64 MiB, or 12 minutes at 44.1 kHz.
    static constexpr std::size_t maxSamples = std::size_t{32} << 20U;

    /// One channel, since only such a sound can be panned.
    struct Recording {
        unsigned rate = 0;
        std::vector<std::int16_t> samples;
    };

    explicit ModSounds(const MatchMedia& media);

    /// Nothing if no mod has a sound for the cue. Its name is a key of recordings(), and is good as long as this is.
    [[nodiscard]] std::optional<Sound> soundOf(const Cue& cue, const Rules& rules) const;
    /// Their names begin with `prefix`, as no file's can.
    [[nodiscard]] const std::map<std::string, Recording>& recordings() const { return recordings_; }
    static constexpr std::string_view prefix = "mod/";
    /// "PATH: CAUSE" for each file that could not be decoded.
    [[nodiscard]] const std::vector<std::string>& faults() const { return faults_; }

private:
    std::map<std::string, Recording> recordings_;
    std::map<std::string, std::string> uses_; ///< The name of a recording, by modMediaName().
    std::vector<std::string> faults_;
};

} // namespace stockade
