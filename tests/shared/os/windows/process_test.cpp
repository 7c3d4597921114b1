#include "shared/os/folders.hpp"
#include "shared/os/per_system.hpp"
#include "shared/os/process/child_process.hpp"
#include "shared/os/process/resources.hpp"
#include "shared/os/process/standard_streams.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <thread>

namespace stockade {
namespace {

using namespace std::chrono_literals;

/// The child is this program, running the test below.
ChildProcess startChild(std::vector<std::string> arguments, const std::string& value) {
    arguments.insert(arguments.begin(), {"--gtest_filter=Child.*", "--gtest_also_run_disabled_tests"});
    std::vector<EnvironmentVariable> variables = environmentVariables();
    variables.push_back({"PROCESS_TEST", value});
    return {programFolder() / "os_tests", std::move(arguments), variables};
}

TEST(Child, DISABLED_RepeatsWhatItIsGiven) {
    for (const std::string& word : startProcess(0, nullptr)) std::printf("<%s>", word.c_str());
    std::fprintf(stderr, "%s", std::getenv("PROCESS_TEST"));
    while (const std::optional<std::string> typed = readStandardInput(3)) {
        std::fputs(typed->c_str(), stdout);
        std::this_thread::sleep_for(1ms);
    }
    if (std::getenv("PROCESS_TEST") == std::string("stay")) std::this_thread::sleep_for(10min);
    std::exit(3);
}

TEST(ChildProcess, GetsItsArgumentsEnvironmentAndInputAndGivesItsOutputAndStatus) {
    ChildProcess child = startChild({"a b", "", R"(C:\a b\)", R"(say \"so\\" ")", "é日"}, "x=é日");
    EXPECT_EQ(child.exitStatus(), std::nullopt);
    child.writeInput("typed\r\n");
    EXPECT_EQ(child.finish(60s), 3);
    EXPECT_THAT(child.takeOutput(), testing::EndsWith(R"(<a b><><C:\a b\><say \"so\\" "><é日>typed)"
                                                      "\n"));
    EXPECT_EQ(child.takeErrors(), "x=é日");
    EXPECT_EQ(child.takeOutput(), "");
}

TEST(ChildProcess, IsKilledIfItOutstaysItsTimeout) { EXPECT_EQ(startChild({}, "stay").finish(0s), 137); }

TEST(ChildProcess, ThatCannotStartIsNamed) {
    const ScratchFolder folder;
    EXPECT_THAT([&] { ChildProcess(folder / "missing", {}, {}); },
                testing::ThrowsMessage<std::system_error>(testing::HasSubstr("missing.exe: No such file")));
}

TEST(ResourceUsage, CountsMemoryButNoTimeAsleep) {
    const ResourceUsage before = resourceUsage();
    std::this_thread::sleep_for(500ms);
    EXPECT_LT(resourceUsage().processorSeconds - before.processorSeconds, 0.25);
    EXPECT_GT(before.residentBytes, 1'000'000);
}

} // namespace
} // namespace stockade
