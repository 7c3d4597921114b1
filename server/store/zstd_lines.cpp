#include "server/store/zstd_lines.hpp"

#include <zstd.h>

#include <cassert>
#include <stdexcept>
#include <utility>

namespace stockade {
namespace {

constexpr std::size_t blockBytes = ZSTD_BLOCKSIZE_MAX;

std::size_t checked(std::size_t result) {
    if (ZSTD_isError(result) != 0) throw std::runtime_error(ZSTD_getErrorName(result));
    return result;
}

} // namespace

ZstdLineWriter::ZstdLineWriter() : context_(ZSTD_createCCtx(), ZSTD_freeCCtx) {
    if (!context_) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context_.get(), ZSTD_c_checksumFlag, 1);
}

void ZstdLineWriter::write(std::string_view line) {
    assert(line.find('\n') == std::string_view::npos);
    text_.append(line).push_back('\n');
    if (text_.size() >= blockBytes) compress(false);
}

std::string ZstdLineWriter::finish() {
    compress(true);
    return std::move(frame_);
}

void ZstdLineWriter::compress(bool last) {
    ZSTD_inBuffer in{text_.data(), text_.size(), 0};
    std::string block(blockBytes, '\0');
    for (bool done = false; !done;) {
        ZSTD_outBuffer out{block.data(), block.size(), 0};
        const std::size_t held =
            checked(ZSTD_compressStream2(context_.get(), &out, &in, last ? ZSTD_e_end : ZSTD_e_continue));
        frame_.append(block, 0, out.pos);
        done = last ? held == 0 : in.pos == in.size;
    }
    text_.clear();
}

ZstdLineReader::ZstdLineReader(std::string_view frame) : context_(ZSTD_createDCtx(), ZSTD_freeDCtx), unread_(frame) {
    if (!context_) throw std::bad_alloc();
}

std::optional<std::string> ZstdLineReader::read() {
    std::size_t end = text_.find('\n', lineStart_);
    while (end == std::string::npos && !ended_) {
        text_.erase(0, std::exchange(lineStart_, 0));
        const std::size_t searched = text_.size();
        expandBlock();
        end = text_.find('\n', searched);
    }
    if (lineStart_ >= text_.size()) return std::nullopt;
    end = std::min(end, text_.size());
    const std::size_t start = std::exchange(lineStart_, end + 1);
    return text_.substr(start, end - start);
}

void ZstdLineReader::expandBlock() {
    const std::size_t had = text_.size();
    text_.resize(had + blockBytes);
    ZSTD_inBuffer in{unread_.data(), unread_.size(), 0};
    ZSTD_outBuffer out{text_.data() + had, blockBytes, 0};
    ended_ = checked(ZSTD_decompressStream(context_.get(), &out, &in)) == 0;
    unread_.remove_prefix(in.pos);
    text_.resize(had + out.pos);
    if (!ended_ && unread_.empty() && out.pos < out.size) throw std::runtime_error("it is cut short");
    expanded_ += out.pos;
    if (expanded_ > maxBytes) throw std::runtime_error("it is over the limit of 1 GiB");
}

} // namespace stockade
