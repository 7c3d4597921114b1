#include "client/link/recording.hpp"

#include "shared/net/channel.hpp"
#include "shared/protocol/bits.hpp"
#include "shared/protocol/messages.hpp"
#include "shared/world/bad_input.hpp"

#include <cerrno>
#include <system_error>

namespace stockade {
namespace {

constexpr std::string_view replayMagic = "STOCKADE REPLAY\n";
constexpr std::uint32_t replayVersion = 1;
constexpr std::size_t fileHeadBytes = replayMagic.size() + 4;
constexpr std::size_t recordHeadBytes = 9;
constexpr std::size_t mostRecordBytes = mostMessageBytes + 2 * maxMessageBytes;

} // namespace

std::vector<Record> recordsIn(ByteView file, std::string_view origin) {
    if (file.size() < fileHeadBytes || !std::equal(replayMagic.begin(), replayMagic.end(), file.begin())) {
        throw BadInput(std::string(origin) + ": not a Stockade replay");
    }
    if (const std::uint32_t version = BitReader(file.subspan(replayMagic.size())).bits(32); version > replayVersion) {
        throw BadInput(std::string(origin) + ": recorded by a later Stockade (replay version " +
                       std::to_string(version) + "); update to play it");
    }
    std::vector<Record> records;
    double seconds = 0;
    for (file = file.subspan(fileHeadBytes); file.size() >= recordHeadBytes;) {
        BitReader head(file);
        const RecordType type{static_cast<std::uint8_t>(head.bits(8))};
        seconds = std::max(seconds, head.bits(32) / 1000.0);
        const std::size_t length = head.bits(32);
        // No record is empty, but what a crash leaves at the end of a file may be zeros.
        if (length == 0 || length > std::min(file.size() - recordHeadBytes, mostRecordBytes)) break;
        records.push_back({type, seconds, file.subspan(recordHeadBytes, length)});
        file = file.subspan(recordHeadBytes + length);
    }
    return records;
}

Recorder::Recorder(std::filesystem::path file) : file_(std::move(file)) {
    std::error_code ignored;
    std::filesystem::create_directories(file_.parent_path(), ignored);
    const bool existed = std::filesystem::exists(std::filesystem::symlink_status(file_, ignored));
    if (!std::ofstream(file_, std::ios::app)) {
        throw BadInput(file_.string() + ": cannot record there: " + std::generic_category().message(errno));
    }
    if (!existed) std::filesystem::remove(file_, ignored);
}

bool Recorder::add(RecordType type, ByteView bytes, Instant now) {
    if (!start_) {
        start_ = flushed_ = now;
        out_.open(file_, std::ios::binary);
        out_ << replayMagic;
        put(replayVersion);
        size_ = fileHeadBytes;
    }
    size_ += recordHeadBytes + bytes.size();
    if (size_ > mostReplayBytes) return false;
    out_.put(static_cast<char>(type));
    put(static_cast<std::uint32_t>((now - *start_) / std::chrono::milliseconds(1)));
    put(static_cast<std::uint32_t>(bytes.size()));
    out_.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    if (now - flushed_ >= std::chrono::seconds(1)) {
        flushed_ = now;
        out_.flush();
    }
    return out_.good();
}

void Recorder::put(std::uint32_t number) {
    const auto bytes = std::bit_cast<std::array<char, 4>>(number);
    out_.write(bytes.data(), bytes.size());
}

} // namespace stockade
