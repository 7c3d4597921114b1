#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

// Lines of text in one checksummed zstd frame. Both ends work a block at a time, so the text is never whole in memory.
namespace stockade {

class ZstdLineWriter {
public:
    ZstdLineWriter();

    /// `line` must hold no line feed.
    void write(std::string_view line);
    [[nodiscard]] std::string finish();

private:
    void compress(bool last);

    std::unique_ptr<ZSTD_CCtx_s, std::size_t (*)(ZSTD_CCtx_s*)> context_;
    std::string text_; ///< Not yet compressed.
    std::string frame_;
};

class ZstdLineReader {
public:
    static constexpr std::size_t maxBytes = std::size_t{1} << 30;

    /// The frame must outlive it.
    explicit ZstdLineReader(std::string_view frame);

    /// The next line, or none after the last. Throws std::runtime_error if the frame is damaged, or holds over
    /// maxBytes.
    [[nodiscard]] std::optional<std::string> read();

private:
    void expandBlock();

    std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> context_;
    std::string_view unread_;
    std::string text_;
    std::size_t lineStart_ = 0;
    std::size_t expanded_ = 0;
    bool ended_ = false;
};

} // namespace stockade
