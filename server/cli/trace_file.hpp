#pragma once

#include "server/match/match.hpp"

#include <filesystem>
#include <fstream>

namespace stockade {

/// Where everything is, as a line of JSON for each tick that is written.
class TraceFile {
public:
    /// Throws BadInput if the file cannot be made.
    explicit TraceFile(const std::filesystem::path& path);

    /// These throw std::system_error if the disk is full.
    void write(const Match& match);
    void finish();

private:
    void check() const;

    std::filesystem::path path_;
    std::ofstream stream_;
};

} // namespace stockade
