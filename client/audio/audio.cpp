#include "client/audio/audio.hpp"

#include "client/audio/listener.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <SFML/Audio.hpp>
#include <alc.h>
#include <alsa/asoundlib.h>

#include <algorithm>
#include <cstdlib>

namespace stockade {
namespace {

constexpr float fadeSeconds = 2.5F;
constexpr float musicGain = 0.5F;

void ignoreAlsaError(const char* /*file*/, int /*line*/, const char* /*function*/, int /*code*/, const char* /*format*/,
                     ...) {}

/// SFML, OpenAL and ALSA each write to standard error when they find no device, which is no error for this game.
void silenceSoundLibraries() {
    sf::err().rdbuf(nullptr);
    setenv("ALSOFT_LOGLEVEL", "0", 0);
    snd_lib_error_set_handler(ignoreAlsaError);
}

} // namespace

class Audio::Device {
public:
    Volumes volumes;
    Listener listener;

    void load(const std::filesystem::path& folder) {
        for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder / "effects")) {
            if (!buffers_[file.stem()].loadFromFile(file)) throw BadInput(pathText(file) + ": not a sound");
        }
        for (std::size_t row = 0; row < tracks_.size(); ++row) {
            const std::filesystem::path file = (folder / "music" / tuneNames[row]).concat(".ogg");
            if (!tracks_[row].music.openFromFile(file)) throw BadInput(pathText(file) + ": not a sound");
            tracks_[row].music.setLoop(true);
        }
    }

    void play(const PlacedSound& heard) {
        const auto buffer = buffers_.find(heard.name);
        const float volume = 100 * heard.gain * volumes.effects * volumes.master;
        sf::Sound& voice = *std::ranges::min_element(voices_, {}, [](const sf::Sound& each) {
            return each.getStatus() == sf::Sound::Playing ? each.getVolume() : 0;
        });
        const bool busy = voice.getStatus() == sf::Sound::Playing;
        if (buffer == buffers_.end() || volume <= (busy ? voice.getVolume() : 0)) return;
        voice.setBuffer(buffer->second);
        voice.setVolume(volume);
        voice.setPitch(heard.pitch);
        // At a distance of 1 from the listener, OpenAL pans the sound and does not attenuate it.
        voice.setPosition(heard.pan, 0, -std::sqrt(1 - heard.pan * heard.pan));
        voice.play();
    }

    void fadeTo(std::optional<Tune> tune, float seconds) {
        for (std::size_t row = 0; row < tracks_.size(); ++row) {
            auto& [music, level] = tracks_[row];
            const bool wanted = tune && rowOf(*tune) == row;
            level = std::clamp(level + (wanted ? seconds : -seconds) / fadeSeconds, 0.0F, 1.0F);
            const float volume = 100 * musicGain * level * volumes.music * volumes.master;
            music.setVolume(volume);
            const bool playing = music.getStatus() == sf::Music::Playing;
            if (volume > 0 && !playing) music.play();
            if (volume <= 0 && playing) music.stop();
        }
    }

private:
    struct Track {
        sf::Music music;
        float level = 0;
    };

    std::map<std::string, sf::SoundBuffer, std::less<>> buffers_;
    std::array<sf::Sound, 32> voices_;
    std::array<Track, tuneNames.size()> tracks_;
};

Audio::Audio() {
    silenceSoundLibraries();
    auto device = std::make_unique<Device>();
    if (alcGetCurrentContext() == nullptr) return; // SFML has made a context only if it opened a device.
    device->load(assetFolder() / "sound");
    device_ = std::move(device);
}

Audio::~Audio() = default;

void Audio::setVolumes(Volumes volumes) {
    if (device_) device_->volumes = volumes;
}

void Audio::play(InterfaceSound sound) {
    if (device_) device_->play({soundOf(sound).name, soundOf(sound).gain});
}

void Audio::playMatch(const Scene& scene, std::span<const Cue> cues, Vec2 position, float seconds) {
    if (!device_) return;
    for (const PlacedSound& heard : device_->listener.listen(cues, scene.rules, position, seconds))
        device_->play(heard);
    device_->fadeTo(tuneFor(scene.standing), seconds);
}

void Audio::playMenu(float seconds) {
    if (device_) device_->fadeTo(Tune::Menu, seconds);
}

} // namespace stockade
