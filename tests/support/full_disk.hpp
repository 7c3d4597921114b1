#pragma once

#include <cstdint>

namespace stockade {

/// While it lasts no file can be written to, as if the disk were full. For Linux alone.
class FullDisk {
public:
    FullDisk();
    FullDisk(const FullDisk&) = delete;
    FullDisk& operator=(const FullDisk&) = delete;
    ~FullDisk();

private:
    std::uint64_t limitBefore_;
};

} // namespace stockade
