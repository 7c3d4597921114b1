#include "shared/os/descriptor.hpp"
#include "shared/os/file_lock.hpp"
#include "shared/os/process/child_process.hpp"
#include "shared/os/process/resources.hpp"
#include "shared/os/process/scheduling.hpp"
#include "shared/os/process/signals.hpp"
#include "tests/support/test_files.hpp"

#include <gmock/gmock.h>
#include <sched.h>

#include <csignal>
#include <cstdlib>
#include <thread>

namespace stockade {
namespace {

using namespace std::chrono_literals;
using testing::ExitedWithCode;

TEST(ChildProcess, GetsItsArgumentsEnvironmentAndInputAndGivesItsOutputAndStatus) {
    ChildProcess child("/bin/sh", {"-c", R"(read line; echo "$0 $line $ONLY$HOME"; echo oops >&2; exit 3)", "a b"},
                       {{"ONLY", "x=y"}});
    EXPECT_EQ(child.exitStatus(), std::nullopt);
    child.writeInput("typed\n");
    EXPECT_EQ(child.finish(60s), 3);
    EXPECT_EQ(child.takeOutput(), "a b typed x=y\n");
    EXPECT_EQ(child.takeErrors(), "oops\n");
    EXPECT_EQ(child.takeOutput(), "");
}

TEST(BatchThread, IsOnlyTheOneThatAsksAndKeepsAPolicyThatWasChosenForIt) {
    const int before = sched_getscheduler(0);
    if (before != SCHED_OTHER) GTEST_SKIP() << "the tests were started with another policy";
    std::jthread([] {
        scheduleAsBatchThread();
        EXPECT_EQ(sched_getscheduler(0), SCHED_BATCH);
        const sched_param none{};
        ASSERT_EQ(sched_setscheduler(0, SCHED_IDLE, &none), 0);
        scheduleAsBatchThread();
        EXPECT_EQ(sched_getscheduler(0), SCHED_IDLE);
    }).join();
    EXPECT_EQ(sched_getscheduler(0), before);
}

TEST(ChildProcess, IsKilledIfItOutstaysItsTimeout) {
    EXPECT_EQ(ChildProcess("/bin/sleep", {"600"}, {}).finish(0s), 128 + SIGKILL);
}

TEST(ChildProcess, ThatCannotStartIsNamed) {
    const ScratchFolder folder;
    EXPECT_THAT([&] { ChildProcess(folder / "missing", {}, {}); },
                testing::ThrowsMessage<std::system_error>(testing::HasSubstr("missing")));
}

TEST(Environment, ListsAVariableWhoseValueHoldsAnEqualsSign) {
    setenv("PROCESS_TEST", "a=b", 1);
    EXPECT_THAT(environmentVariables(), testing::Contains(testing::FieldsAre("PROCESS_TEST", "a=b")));
}

TEST(ResourceUsage, CountsOpenFilesAndMemory) {
    const ScratchFolder folder;
    const ResourceUsage before = resourceUsage();
    const Descriptor oneMore = tryLockFolder(folder.path());
    EXPECT_EQ(resourceUsage().openFiles, before.openFiles + 1);
    EXPECT_GT(before.residentBytes, 1'000'000);
}

// Signals are the whole process's, so each of these runs in a child.

void takeHeldSignals() {
    std::signal(SIGHUP, SIG_IGN);
    holdStopSignals(OnHangUp::Stop);
    std::raise(SIGHUP);
    if (awaitStopSignal(1ms)) std::_Exit(1);
    std::raise(SIGTERM);
    std::_Exit(awaitStopSignal({}) && !awaitStopSignal({}) ? 0 : 2);
}

TEST(StopSignals, ThatAreHeldAreTakenOnceAndAnIgnoredHangUpStaysIgnored) {
    EXPECT_EXIT(takeHeldSignals(), ExitedWithCode(0), "");
}

void trapASignal() {
    trapStopSignals();
    if (stopSignalTrapped()) std::_Exit(1);
    std::raise(SIGINT);
    std::_Exit(stopSignalTrapped() ? 0 : 2);
}

TEST(StopSignals, ThatAreTrappedOnlySetTheFlag) { EXPECT_EXIT(trapASignal(), ExitedWithCode(0), ""); }

} // namespace
} // namespace stockade
