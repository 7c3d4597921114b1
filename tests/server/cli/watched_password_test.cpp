#include "server/cli/watched_password.hpp"

#include <gtest/gtest.h>

#include <future>
#include <stdexcept>

namespace stockade {
namespace {

TEST(WatchedPassword, KeepsTheLastThatWasReadAndWaitsForNoReadThatHangs) {
    const auto hanging = std::make_shared<std::promise<void>>();
    std::promise<void> release;
    const auto read = [hanging, released = release.get_future().share(), reads = 0]() mutable {
        if (++reads == 1) return Password("second");
        if (reads == 3) {
            hanging->set_value();
            released.wait();
        }
        throw std::runtime_error("unreadable");
    };
    {
        const std::future<void> hangs = hanging->get_future();
        const WatchedPassword password(Password("first"), read, {});
        ASSERT_EQ(hangs.wait_for(std::chrono::minutes(1)), std::future_status::ready);
        EXPECT_EQ(password.latest().text(), "second");
    }
    release.set_value();
}

} // namespace
} // namespace stockade
