#include "server/host/output/log.hpp"
#include "shared/os/files.hpp"
#include "shared/os/paths.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;

std::string logLine(LogFormat format, const std::string& text) {
    const ScratchFolder folder;
    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(pathText(folder / "log").c_str(), "w"),
                                                               std::fclose);
    const Log log(file.get(), format);
    log.warn("chat", {{"text", text}, {"count", 2}});
    log.flush(1min);
    return readFile(folder / "log", 1000);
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
