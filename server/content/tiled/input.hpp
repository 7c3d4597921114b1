#pragma once

#include "server/content/tiled/limits.hpp"

#include <filesystem>
#include <istream>
#include <string>
#include <string_view>

namespace stockade::tiled {

inline constexpr std::string_view notUtf8 = "this is not UTF-8 text; save it as UTF-8";

/// Throws BadInput that names a file and a line.
[[noreturn]] void failAt(const std::filesystem::path& path, int line, std::string_view problem);

/// One file on its way into a parser, a block at a time. It counts lines, and holds the file to the limits.
class Input final : public std::streambuf {
public:
    /// `bytesRead` is shared by all the files of a map.
    Input(std::filesystem::path path, std::istream& file, const Limits& limits, std::size_t& bytesRead);

    /// What is left of the current block, or else the next block. Empty at the end of the file.
    [[nodiscard]] std::string_view peek();
    void skip(std::size_t bytes) { gbump(static_cast<int>(bytes)); }
    /// The line of the last byte taken.
    [[nodiscard]] int line();
    /// Counts one more element or attribute.
    void countMarkup(int line);

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[noreturn]] void fail(int line, std::string_view problem) const { failAt(path_, line, problem); }

private:
    int_type underflow() override;
    void countLinesTo(const char* end);

    std::filesystem::path path_;
    std::istream& file_;
    const Limits& limits_;
    std::size_t& bytesRead_;
    std::string block_;
    const char* counted_ = nullptr; ///< How far into the block `line_` has been counted.
    int line_ = 1;
    std::size_t markup_ = 0;
};

} // namespace stockade::tiled
