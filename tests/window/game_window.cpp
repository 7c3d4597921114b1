#include "tests/window/game_window.hpp"

#include <nlohmann/json.hpp>

#include <fstream>

namespace stockade {
namespace {

FrameLine frameFrom(const std::string& text) {
    const nlohmann::json line = nlohmann::json::parse(text);
    FrameLine frame{line.at("frame"),          line.at("screen"),       line.at("pressed"),
                    line.value("tick", 0),     line.value("x", 0.0),    line.value("y", 0.0),
                    line.value("facing", 0.0), line.value("damage", 0), line.value("built", 0)};
    for (const nlohmann::json& other : line.value("players", nlohmann::json::array()))
        frame.othersX.push_back(other.at("x"));
    return frame;
}

Variables with(Variables variables, const Variables& more) {
    variables.insert(more.begin(), more.end());
    return variables;
}

} // namespace

/// With only an abstract socket, it leaves no file behind.
VirtualScreen::VirtualScreen(const LabHost* machine)
    : machine_(machine), server_(command({"Xvfb", "-displayfd", "1", "-screen", "0", "840x630x24", "-nolisten", "tcp",
                                          "-nolisten", "unix", "-noreset"})) {
    if (!eventually([&] { return server_.output().ends_with('\n'); }))
        throw std::runtime_error("Xvfb: " + server_.errors());
    name_ = ":" + std::to_string(std::stoi(server_.output()));
}

Arguments VirtualScreen::command(const Arguments& arguments) const {
    return machine_ != nullptr ? machine_->command(arguments) : arguments;
}

GameWindow::GameWindow(const std::filesystem::path& home, const Arguments& flags, std::shared_ptr<VirtualScreen> screen,
                       Variables variables)
    : screen_(std::move(screen)),
      game_(screen_->command(joined(
                {builtProgram("stockade"), "--window=800x600", "--fps=20", "--trace", scratch_ / "trace"}, flags)),
            with(std::move(variables), {{"HOME", home}, {"DISPLAY", screen_->name()}})) {
    waitFrames(1);
}

const std::vector<FrameLine>& GameWindow::frames() {
    std::ifstream trace(scratch_ / "trace");
    trace.seekg(read_);
    for (std::string line; std::getline(trace, line) && !trace.eof(); read_ = trace.tellg()) {
        frames_.push_back(frameFrom(line));
    }
    return frames_;
}

FrameLine GameWindow::waitFor(const std::function<bool(const FrameLine&)>& wanted) {
    std::size_t next = frames().size();
    const auto found = [&] {
        for (frames(); next < frames_.size(); ++next) {
            if (wanted(frames_[next])) return true;
        }
        return false;
    };
    if (eventually([&] { return found() || !game_.running(); }) && found()) return frames_[next];
    throw std::runtime_error("waited in vain on \"" + (frames_.empty() ? "" : frames_.back().screen) + "\"\n" +
                             game_.errors());
}

FrameLine GameWindow::waitForScreen(std::string_view screen) {
    return waitFor([screen](const FrameLine& frame) { return frame.screen == screen; });
}

FrameLine GameWindow::waitFrames(int count) {
    return waitFor([&count](const FrameLine& /*frame*/) { return --count <= 0; });
}

void GameWindow::runXdotool(const Arguments& words) {
    const Finished run = runToEnd(screen_->command(joined({"xdotool"}, words)), {{"DISPLAY", screen_->name()}});
    if (run.status != 0) throw std::runtime_error("xdotool failed: " + run.errors);
    const std::size_t drawn = frames().size() + 2;
    if (!eventually([&] { return frames().size() >= drawn || !game_.running(); }))
        throw std::runtime_error("the game has hung");
}

void GameWindow::tap(const Arguments& keys) { runXdotool(joined({"key"}, keys)); }
void GameWindow::type(const std::string& text) { runXdotool({"type", text}); }
void GameWindow::hold(const std::string& key) { runXdotool({"keydown", key}); }
void GameWindow::release(const std::string& key) { runXdotool({"keyup", key}); }

} // namespace stockade
