#pragma once

#include "tests/e2e/harness/lab.hpp"
#include "tests/e2e/harness/test_server.hpp"

#include <memory>

namespace stockade {

/// An X server of the test's own.
class VirtualScreen {
public:
    /// On a machine of a Lab, if one is given.
    explicit VirtualScreen(const LabHost* machine = nullptr);

    [[nodiscard]] const std::string& name() const { return name_; }
    /// The command line that runs `arguments` on the screen's machine.
    [[nodiscard]] Arguments command(const Arguments& arguments) const;

private:
    const LabHost* machine_;
    Program server_;
    std::string name_;
};

/// A line of the window's trace.
struct FrameLine {
    int number = 0;
    std::string screen;
    std::vector<std::string> pressed;
    int tick = 0;
    double x = 0;
    double y = 0;
    double facing = 0;
    int damage = 0;
    int built = 0;
    std::vector<double> othersX; ///< The x of each other player in view.
};

/// The real game, played by real key presses and watched through its trace.
class GameWindow {
public:
    /// Windows on one screen share its clipboard, and the newest of them gets the keys.
    GameWindow(const std::filesystem::path& home, const Arguments& flags,
               std::shared_ptr<VirtualScreen> screen = std::make_shared<VirtualScreen>(), Variables variables = {});

    [[nodiscard]] Program& program() { return game_; }

    /// Keys have xdotool's names. Each of these returns once the game has drawn what they did.
    void tap(const Arguments& keys);
    void type(const std::string& text);
    void hold(const std::string& key);
    void release(const std::string& key);
    void runXdotool(const Arguments& words);

    /// The first frame from now on of which `wanted` is true. Throws if the game ends, or patience runs out.
    FrameLine waitFor(const std::function<bool(const FrameLine&)>& wanted);
    FrameLine waitForScreen(std::string_view screen);
    FrameLine waitFrames(int count);
    /// Every frame so far.
    const std::vector<FrameLine>& frames();

private:
    std::shared_ptr<VirtualScreen> screen_;
    ScratchFolder scratch_;
    Program game_;
    std::vector<FrameLine> frames_;
    std::streamoff read_ = 0; ///< How many bytes of the trace have been read.
};

} // namespace stockade
