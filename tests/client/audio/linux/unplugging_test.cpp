#include "client/audio/audio.hpp"
#include "shared/os/files.hpp"
#include "tests/support/test_files.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace stockade {
namespace {

std::ptrdiff_t threadsRunning() { return std::distance(std::filesystem::directory_iterator("/proc/self/task"), {}); }

/// Runs frames until `done`, or else ends the process with the name of the step.
void playUntil(Audio& audio, const char* step, const std::function<bool()>& done, float seconds = 0.5F) {
    for (int frame = 0; !done(); ++frame) {
        if (frame > 10'000) {
            std::fputs(step, stderr);
            std::_Exit(1);
        }
        audio.playMenu(seconds);
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

/// The device is OpenAL's writer of wave files. A pipe that loses its reader is a device that has been unplugged, and
/// while its folder is missing there is no other.
void unplugAndPlugIn() {
    const ScratchFolder scratch;
    const std::filesystem::path device = scratch / "socket/device";
    setenv("ALSOFT_DRIVERS", "wave", 1);
    setenv("ALSOFT_CONF", scratch.write("alsoft.conf", "[wave]\nfile = " + device.string() + "\n").c_str(), 1);
    std::signal(SIGPIPE, SIG_IGN);
    create_directory(device.parent_path());
    mkfifo(device.c_str(), 0600);
    const int cable = open(device.c_str(), O_RDONLY | O_NONBLOCK);
    const std::ptrdiff_t threadsBefore = threadsRunning();

    Audio audio;
    playUntil(audio, "the music starts", [&] { return audio.hasDevice() && threadsRunning() > threadsBefore + 1; });
    remove_all(device.parent_path());
    close(cable);
    playUntil(audio, "the loss is noticed", [&] { return !audio.hasDevice(); });
    playUntil(audio, "every thread ends", [&] { return threadsRunning() == threadsBefore; }, 0);

    create_directory(device.parent_path());
    playUntil(audio, "the new device has the music", [&] {
        constexpr std::size_t headerBytes = 100;
        return audio.hasDevice() && readFile(device, 1 << 30).find_first_not_of('\0', headerBytes) != std::string::npos;
    });
}

TEST(SoundDeathTest, WhenItsDeviceIsUnpluggedNoThreadRunsOnAndTheNextDeviceIsUsed) {
    EXPECT_EXIT((unplugAndPlugIn(), std::exit(0)), testing::ExitedWithCode(0), "^$");
}

} // namespace
} // namespace stockade
