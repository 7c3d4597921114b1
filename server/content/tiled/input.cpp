#include "server/content/tiled/input.hpp"

#include "shared/os/paths.hpp"
#include "shared/world/errors/bad_input.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace stockade::tiled {
namespace {

constexpr std::size_t blockSize = 65536;

} // namespace

void failAt(const std::filesystem::path& path, int line, std::string_view problem) {
    throw BadInput(fmt::format("{}:{}: {}", pathText(path), line, problem));
}

Input::Input(std::filesystem::path path, std::istream& file, const Limits& limits, std::size_t& bytesRead)
    : path_(std::move(path)), file_(file), limits_(limits), bytesRead_(bytesRead), block_(blockSize, '\0') {}

std::string_view Input::peek() {
    sgetc();
    return {gptr(), egptr()};
}

int Input::line() {
    if (gptr() > counted_) countLinesTo(gptr() - 1);
    return line_;
}

void Input::countMarkup(int line) {
    if (++markup_ > limits_.markup) {
        fail(line, fmt::format("over the limit of {} elements and attributes", limits_.markup));
    }
}

Input::int_type Input::underflow() {
    countLinesTo(egptr());
    file_.read(block_.data(), std::ssize(block_));
    if (file_.bad()) throw BadInput(fmt::format("{}: {}", pathText(path_), std::strerror(errno)));
    bytesRead_ += file_.gcount();
    if (bytesRead_ > limits_.bytes) {
        throw BadInput(
            fmt::format("{}: over the limit of {} bytes in the files of one map", pathText(path_), limits_.bytes));
    }
    setg(block_.data(), block_.data(), block_.data() + file_.gcount());
    counted_ = block_.data();
    return file_.gcount() == 0 ? traits_type::eof() : traits_type::to_int_type(block_[0]);
}

void Input::countLinesTo(const char* end) {
    line_ += static_cast<int>(std::count(counted_, end, '\n'));
    counted_ = end;
}

} // namespace stockade::tiled
