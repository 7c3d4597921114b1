#pragma once

#include "shared/world/view/scene.hpp"

#include <filesystem>
#include <fstream>

namespace stockade {

/// The input and the scene of one frame.
struct TracedFrame {
    float seconds = 0; ///< Since the previous frame.
    std::string screen;
    std::vector<std::string_view> pressed; ///< The keys that went down.
    const Scene* scene = nullptr;
};

/// Writes a line of JSON for each frame, to measure the window by and to test it with.
class FrameTrace {
public:
    /// Throws BadInput if the file cannot be made.
    explicit FrameTrace(const std::filesystem::path& file);

    void add(const TracedFrame& frame);

private:
    std::ofstream file_;
    std::uint64_t count_ = 0;
};

} // namespace stockade
