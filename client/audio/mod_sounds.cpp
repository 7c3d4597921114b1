#include "client/audio/mod_sounds.hpp"

#include "shared/protocol/media/match_media.hpp"
#include "shared/protocol/media/media_check.hpp"

#include <SFML/Audio/InputSoundFile.hpp>

#include <algorithm>
#include <utility>

namespace stockade {
namespace {

constexpr float modGain = 0.7F;
constexpr float minCooldown = 0.12F;

std::string recordingName(std::size_t row) { return std::string(ModSounds::prefix) + std::to_string(row); }

/// Has no samples if the file cannot be decoded. Whatever the file claims, no more is read than the limits allow.
ModSounds::Recording decode(ByteView bytes) {
    sf::InputSoundFile file;
    if (!file.openFromMemory(bytes.data(), bytes.size())) return {};
    const unsigned channels = file.getChannelCount();
    const unsigned rate = file.getSampleRate();
    if (channels < 1 || channels > maxSoundChannels || rate < minSoundRate || rate > maxSoundRate) return {};
    const sf::Uint64 frames = std::min(file.getSampleCount() / channels, sf::Uint64{maxSoundSeconds} * rate);
    std::vector<std::int16_t> mixed(frames * channels);
    std::vector<std::int16_t> samples(file.read(mixed.data(), mixed.size()) / channels);
    for (std::size_t at = 0; at < samples.size(); ++at)
        samples[at] = static_cast<std::int16_t>((mixed[at * channels] + mixed[(at + 1) * channels - 1]) / 2);
    return {rate, std::move(samples)};
}

/// The name under which a mod would give the cue's sound, or none.
std::string useOf(const Cue& cue, const Rules& rules) {
    const auto ofKind = [&](KindId kind, MediaPurpose purpose) {
        return modMediaName(MediaOwner::Kind, rules[kind].name, purpose);
    };
    switch (cue.type) {
    case Cue::Type::Strike:
    case Cue::Type::Shot:
        if (!cue.weapon) return ofKind(cue.kind, MediaPurpose::AttackSound);
        return modMediaName(MediaOwner::Weapon, rules[*cue.weapon].name, MediaPurpose::AttackSound);
    case Cue::Type::Launch: return ofKind(cue.tower ? cue.tower->kind : cue.kind, MediaPurpose::AttackSound);
    case Cue::Type::Hurt:
    case Cue::Type::Damaged: return ofKind(cue.kind, MediaPurpose::HurtSound);
    case Cue::Type::Death:
    case Cue::Type::Downed:
    case Cue::Type::Impact:
    case Cue::Type::Destroyed: return ofKind(cue.kind, MediaPurpose::DeathSound);
    default: return {};
    }
}

} // namespace

ModSounds::ModSounds(const MatchMedia& media) {
    const MediaManifest& manifest = media.manifest();
    std::size_t total = 0;
    for (std::size_t row = 0; row < manifest.files.size(); ++row) {
        const std::shared_ptr<const Bytes> bytes = media.file(row);
        const std::string& path = manifest.files[row].path;
        const MediaFormat format = bytes ? mediaNameOf(path)->format : MediaFormat::Png;
        if (format == MediaFormat::Png) continue;
        if (total >= maxSamples) {
            faults_.push_back(path + ": the sounds together are too long");
            continue;
        }
        Recording recording = decode(format == MediaFormat::Wav ? essentialsOfWav(*bytes) : *bytes);
        total += recording.samples.size();
        if (recording.samples.empty()) {
            faults_.push_back(path + ": the sound is damaged");
        } else {
            recordings_[recordingName(row)] = std::move(recording);
        }
    }
    for (const MediaBinding& binding : manifest.bindings) {
        if (!binding.isSound() || !recordings_.contains(recordingName(binding.file))) continue;
        uses_[modMediaName(binding.owner, binding.name, binding.purpose)] = recordingName(binding.file);
    }
}

std::optional<Sound> ModSounds::soundOf(const Cue& cue, const Rules& rules) const {
    const auto found = uses_.empty() ? uses_.end() : uses_.find(useOf(cue, rules));
    if (found == uses_.end()) return std::nullopt;
    const Recording& recording = recordings_.at(found->second);
    const float seconds = static_cast<float>(recording.samples.size()) / static_cast<float>(recording.rate);
    // A long sound rests longer, so that it cannot take every voice.
    return Sound{found->second, modGain, 1, std::max(seconds / 3, minCooldown)};
}

} // namespace stockade
