#include "client/link/recording/recorder.hpp"

#include "shared/net/channel.hpp"
#include "shared/protocol/encoding/bits.hpp"
#include "shared/protocol/messages.hpp"
#include "shared/world/errors/bad_input.hpp"

namespace stockade {
namespace {

constexpr std::string_view replayMagic = "STOCKADE REPLAY\n";
constexpr std::uint32_t replayVersion = 2;
constexpr std::size_t fileHeadBytes = replayMagic.size() + 4;
constexpr std::size_t recordHeadBytes = 9;
constexpr std::size_t maxRecordBytes = maxProtocolMessageBytes + 2 * maxMessageBytes;

void appendNumber(Bytes& bytes, std::uint32_t number) {
    for (unsigned shift = 0; shift < 32; shift += 8) bytes.push_back(static_cast<std::uint8_t>(number >> shift));
}

} // namespace

std::uint32_t replayVersionOf(ByteView file, std::string_view origin) {
    if (file.size() < fileHeadBytes || !std::equal(replayMagic.begin(), replayMagic.end(), file.begin())) {
        throw BadInput(std::string(origin) + ": not a Stockade replay");
    }
    const std::uint32_t version = BitReader(file.subspan(replayMagic.size())).bits(32);
    if (version > replayVersion) {
        throw BadInput(std::string(origin) + ": recorded by a later Stockade (replay version " +
                       std::to_string(version) + "); update to play it");
    }
    return version;
}

std::vector<Record> recordsIn(ByteView file) {
    std::vector<Record> records;
    double seconds = 0;
    for (file = file.subspan(std::min(fileHeadBytes, file.size())); file.size() >= recordHeadBytes;) {
        BitReader head(file);
        const RecordType type{static_cast<std::uint8_t>(head.bits(8))};
        seconds = std::max(seconds, head.bits(32) / 1000.0);
        const std::size_t length = head.bits(32);
        // No record is empty, but what a crash leaves at the end of a file may be zeros.
        if (length == 0 || length > std::min(file.size() - recordHeadBytes, maxRecordBytes)) break;
        records.push_back({type, seconds, file.subspan(recordHeadBytes, length)});
        file = file.subspan(recordHeadBytes + length);
    }
    return records;
}

std::optional<std::string> Recorder::add(RecordType type, ByteView bytes, Instant now) {
    if (stopped_) return std::nullopt;
    Bytes record;
    if (!start_) {
        start_ = now;
        record.assign(replayMagic.begin(), replayMagic.end());
        appendNumber(record, replayVersion);
    }
    record.push_back(static_cast<std::uint8_t>(type));
    appendNumber(record, static_cast<std::uint32_t>((now - *start_) / std::chrono::milliseconds(1)));
    appendNumber(record, static_cast<std::uint32_t>(bytes.size()));
    record.insert(record.end(), bytes.begin(), bytes.end());
    size_ += record.size();

    const std::string failure = size_ > maxReplayBytes ? "a replay holds at most 1 GiB" : spool_.append(record);
    stopped_ = !failure.empty();
    return stopped_ ? std::optional("Recording has stopped: " + failure + ".") : std::nullopt;
}

} // namespace stockade
