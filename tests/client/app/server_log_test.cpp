#include "client/app/local_server/server_log.hpp"
#include "shared/os/files.hpp"
#include "tests/support/test_files.hpp"

#include <gtest/gtest.h>

namespace stockade {
namespace {

TEST(ServerLog, IsRotatedForEachMatchAndBySizeInAnyFolder) {
    const ScratchFolder scratch;
    const std::filesystem::path folder = scratch / "a, b.c {} caf\xE9";
    ServerLog(folder / "server.log").append("first {match}\n");
    ServerLog log(folder / "server.log");
    log.append(std::string(ServerLog::maxBytes, 'x'));
    log.append("more\n");
    EXPECT_EQ(readFile(folder / "server.2.log", 99), "first {match}\n");
    EXPECT_EQ(file_size(folder / "server.1.log"), ServerLog::maxBytes);
    EXPECT_EQ(readFile(folder / "server.log", 99), "more\n");
}

} // namespace
} // namespace stockade
