#pragma once

#include "client/link/recording/spool.hpp"
#include "shared/net/bytes.hpp"
#include "shared/os/clock.hpp"

#include <filesystem>
#include <optional>

// A replay file: "STOCKADE REPLAY\n", a 32-bit version, and records to its end. A record is a byte of type, 32 bits of
// milliseconds, 32 bits of length, and that many bytes. Numbers are little-endian.
namespace stockade {

inline constexpr std::size_t maxReplayBytes = std::size_t{1} << 30U;

enum class RecordType : std::uint8_t {
    Messages, ///< Whole reliable messages, as the server sent them.
    Snapshot,
    Input, ///< A spectator's input packet, which says where they looked.
    Media, ///< A whole picture or sound of a mod.
};

struct Record {
    RecordType type = RecordType::Messages;
    double seconds = 0; ///< Never less than that of the record before.
    ByteView bytes;
};

/// The complete records of a file. Their bytes point into `file`.
[[nodiscard]] std::vector<Record> recordsIn(ByteView file);

/// The version in the head of a file. Throws BadInput, naming `origin`, if it is no replay or is of a later version.
[[nodiscard]] std::uint32_t replayVersionOf(ByteView file, std::string_view origin);

/// Writes a new replay file. Only its destructor waits for the disk.
class Recorder {
public:
    /// Throws BadInput if the file cannot be written, or holds something already.
    explicit Recorder(std::filesystem::path file) : spool_(std::move(file)) {}

    /// If recording fails, one call gives what to tell the player, and later calls do nothing.
    [[nodiscard]] std::optional<std::string> add(RecordType type, ByteView bytes, Instant now);

private:
    Spool spool_;
    std::optional<Instant> start_;
    std::size_t size_ = 0;
    bool stopped_ = false;
};

} // namespace stockade
