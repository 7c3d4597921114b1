// The sound device, which may come and go.
//
// When its device is unplugged, OpenAL stops every sound for good, and SFML's music thread spins as it tries to start
// its own again. So each frame asks whether the device is still there. If not, every object of SFML's is destroyed,
// which ends that thread and closes the device, and the system's default device is opened in its place. While there is
// none, it is looked for every two seconds.
//
// Opening a device and decoding the sounds take longer than a frame, so another thread does them. Nothing else touches
// OpenAL meanwhile, since there is no Device.

#include "client/audio/audio.hpp"

#include "client/audio/listener.hpp"
#include "client/audio/mod_sounds.hpp"
#include "client/audio/quiet_drivers.hpp"
#include "shared/os/folders.hpp"
#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <SFML/Audio.hpp>
#include <alc.h>

#include <algorithm>
#include <chrono>

namespace stockade {
namespace {

constexpr float fadeSeconds = 2.5F;
constexpr float musicGain = 0.5F;
constexpr float retrySeconds = 2;

/// False if SFML found no device, or if that has been unplugged since.
bool deviceConnected() {
    ALCcontext* context = alcGetCurrentContext();
    if (context == nullptr) return false;
    ALCdevice* device = alcGetContextsDevice(context);
    ALCint connected = ALC_TRUE;
    alcGetIntegerv(device, alcGetEnumValue(device, "ALC_CONNECTED"), 1, &connected);
    return connected == ALC_TRUE;
}

} // namespace

class Audio::Device {
public:
    Volumes volumes;
    Listener listener;

    /// Null if there is none.
    static std::unique_ptr<Device> open() {
        auto device = std::make_unique<Device>();
        if (!deviceConnected()) return nullptr;
        device->load(assetFolder() / "sound");
        return device;
    }

    void load(const std::filesystem::path& folder) {
        for (const std::filesystem::path& file : std::filesystem::directory_iterator(folder / "effects")) {
            if (!buffers_[pathText(file.stem())].loadFromFile(pathText(file)))
                throw BadInput(pathText(file) + ": not a sound");
        }
        for (std::size_t row = 0; row < tracks_.size(); ++row) {
            const std::filesystem::path file = (folder / "music" / tuneNames[row]).concat(".ogg");
            if (!tracks_[row].music.openFromFile(pathText(file))) throw BadInput(pathText(file) + ": not a sound");
            tracks_[row].music.setLoop(true);
        }
    }

    void useMods(const std::shared_ptr<const ModSounds>& mods) {
        if (mods == listener.mods()) return;
        listener = Listener(mods);
        std::erase_if(buffers_, [](const auto& entry) { return entry.first.starts_with(ModSounds::prefix); });
        if (!mods) return;
        for (const auto& [name, recording] : mods->recordings())
            buffers_[name].loadFromSamples(recording.samples.data(), recording.samples.size(), 1, recording.rate);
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

    void fadeTo(std::optional<Tune> tune, float swell, float seconds) {
        swell_ = std::clamp(swell, swell_ - seconds / fadeSeconds, swell_ + seconds / fadeSeconds);
        for (std::size_t row = 0; row < tracks_.size(); ++row) {
            auto& [music, level] = tracks_[row];
            const bool wanted = tune && rowOf(*tune) == row;
            level = std::clamp(level + (wanted ? seconds : -seconds) / fadeSeconds, 0.0F, 1.0F);
            const float volume = 100 * musicGain * swell_ * level * volumes.music * volumes.master;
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
    float swell_ = 1;
};

Audio::Audio() {
    sf::err().rdbuf(nullptr);
    silenceSoundDrivers();
    device_ = Device::open();
}

Audio::~Audio() = default;

void Audio::followDevice(float seconds) {
    if (device_) {
        if (deviceConnected()) return;
        device_.reset();
        sinceTry_ = retrySeconds;
    }
    if (!opening_.valid()) {
        sinceTry_ += seconds;
        if (sinceTry_ < retrySeconds) return;
        sinceTry_ = 0;
        opening_ = std::async(std::launch::async, Device::open);
    } else if (opening_.wait_for(std::chrono::seconds(0)) == std::future_status::ready) {
        try {
            device_ = opening_.get();
        } catch (const std::runtime_error&) {
            // A sound file has gone or is damaged, as during an upgrade. That is no reason to end a match.
            device_.reset();
        }
    }
}

void Audio::setVolumes(Volumes volumes) {
    if (device_) device_->volumes = volumes;
}

void Audio::play(InterfaceSound sound) {
    if (device_) device_->play({soundOf(sound).name, soundOf(sound).gain});
}

void Audio::playMatch(const Scene& scene, std::span<const Cue> cues, Vec2 position, float seconds) {
    followDevice(seconds);
    if (!device_) return;
    device_->useMods(mods_);
    for (const PlacedSound& heard : device_->listener.listen(cues, scene.rules, position, seconds))
        device_->play(heard);
    device_->fadeTo(tuneFor(scene.standing), swellFor(scene.standing), seconds);
}

void Audio::playMenu(float seconds) {
    followDevice(seconds);
    if (device_) device_->fadeTo(Tune::Menu, 1, seconds);
}

} // namespace stockade
