#pragma once

#include "shared/net/bytes.hpp"
#include "shared/net/instant.hpp"

#include <filesystem>
#include <fstream>
#include <optional>

// A replay file: "STOCKADE REPLAY\n", a 32-bit version, and records to its end. A record is a byte of type, 32 bits of
// milliseconds, 32 bits of length, and that many bytes. Numbers are little-endian. Records of unknown type are skipped.
namespace stockade {

inline constexpr std::size_t mostReplayBytes = std::size_t{1} << 30U;

enum class RecordType : std::uint8_t {
    Messages, ///< Whole ones, as the server sent them.
    Snapshot,
    Input, ///< A spectator's input packet, which says where they looked.
};

struct Record {
    RecordType type = RecordType::Messages;
    double seconds = 0; ///< Never less than that of the record before.
    ByteView bytes;
};

/// The whole records of a file, which they borrow from. Throws BadInput, naming `origin`, if its head is wrong.
[[nodiscard]] std::vector<Record> recordsIn(ByteView file, std::string_view origin);

/// Writes a replay file. What was there is kept until there is something to replace it with.
class Recorder {
public:
    /// Throws BadInput if the file cannot be written.
    explicit Recorder(std::filesystem::path file);

    /// Gives false when the disk or the file is full.
    [[nodiscard]] bool add(RecordType type, ByteView bytes, Instant now);

private:
    void put(std::uint32_t number);

    std::filesystem::path file_;
    std::ofstream out_;
    std::optional<Instant> start_;
    Instant flushed_;
    std::size_t size_ = 0;
};

} // namespace stockade
