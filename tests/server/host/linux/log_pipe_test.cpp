#include "server/host/output/log.hpp"
#include "shared/os/files.hpp"

#include <gtest/gtest.h>
#include <unistd.h>

#include <array>
#include <future>
#include <sstream>

namespace stockade {
namespace {

using namespace std::chrono_literals;

TEST(Log, APipeThatNobodyReadsCostsOnlyLinesAndTheyAreCounted) {
    std::array<int, 2> ends{};
    ASSERT_EQ(pipe(ends.data()), 0);
    using File = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;
    const File reader(fdopen(ends[0], "r"), std::fclose);
    std::optional<Log> log(std::in_place, File(fdopen(ends[1], "w"), std::fclose).get(), LogFormat::Text);
    constexpr std::uint64_t lines = 3000;
    for (std::uint64_t line = 0; line < lines; ++line) log->info("chat", {{"text", std::string(1000, 'a')}});
    const std::uint64_t dropped = log->droppedLines();
    EXPECT_GT(dropped, lines / 2);

    auto read = std::async(std::launch::async, [&] { return readFile("/dev/fd/" + std::to_string(ends[0]), 1 << 24); });
    log->flush(1min);
    log->info("stopped");
    log.reset();
    const std::string text = read.get();
    std::uint64_t admitted = 0;
    std::uint64_t written = 0;
    std::istringstream stream(text);
    for (std::string line; std::getline(stream, line);) {
        if (const auto at = line.find("log lines dropped count="); at != line.npos)
            admitted += std::stoull(line.substr(at + 24));
        if (line.ends_with('a')) ++written;
    }
    EXPECT_EQ(admitted, dropped);
    EXPECT_EQ(written + dropped, lines);
}

} // namespace
} // namespace stockade
