#include "server/host/output/log.hpp"
#include "shared/os/files.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>

#include <future>
#include <sstream>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

std::string logLine(LogFormat format, const std::string& text) {
    const ScratchFolder folder;
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen((folder / "log").c_str(), "w"), std::fclose);
    const Log log(file.get(), format);
    log.warn("chat", {{"text", text}, {"count", 2}});
    log.flush(1min);
    return readFile(folder / "log", 1000);
}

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

TEST(Log, PlayersTextStaysText) {
    const std::string sly = "a=\"b\"\n\x1b[2J\u009b{}%v\xFF";
    EXPECT_THAT(logLine(LogFormat::Text, sly), EndsWith(R"(Z warning chat text="a=\"b\"\n\x1b[2J\x9b{}%v\xff" count=2)"
                                                        "\n"));
    EXPECT_THAT(logLine(LogFormat::Json, sly),
                EndsWith(R"(Z","level":"warning","event":"chat","text":"a=\"b\"\n\u001b[2J\u009b{}%v\ufffd","count":2})"
                         "\n"));
    EXPECT_THAT(logLine(LogFormat::Text, "Åsa"), HasSubstr("text=Åsa count"));
    EXPECT_THAT(asReport({{"rows", Rows{{{"name", sly}}}}}), Not(HasSubstr("\x1b")));
}

} // namespace
} // namespace stockade
