#include "shared/os/process/signals.hpp"

#include <csignal>

namespace stockade {
namespace {

sigset_t heldSignals{};
volatile std::sig_atomic_t trapped = 0;

bool isIgnored(int number) {
    struct sigaction current{};
    sigaction(number, nullptr, &current);
    return current.sa_handler == SIG_IGN;
}

} // namespace

void holdStopSignals(OnHangUp onHangUp) {
    sigemptyset(&heldSignals);
    sigaddset(&heldSignals, SIGINT);
    sigaddset(&heldSignals, SIGTERM);
    // A blocked signal stays pending even if it is ignored.
    if (onHangUp == OnHangUp::Stop && !isIgnored(SIGHUP)) sigaddset(&heldSignals, SIGHUP);
    pthread_sigmask(SIG_BLOCK, &heldSignals, nullptr);
}

bool awaitStopSignal(Duration timeout) {
    const auto nanoseconds = std::chrono::nanoseconds(timeout).count();
    const timespec span{.tv_sec = nanoseconds / std::nano::den, .tv_nsec = nanoseconds % std::nano::den};
    return sigtimedwait(&heldSignals, nullptr, &span) > 0;
}

void trapStopSignals() {
    for (const int number : {SIGINT, SIGTERM, SIGHUP}) std::signal(number, [](int) { trapped = 1; });
}

bool stopSignalTrapped() { return trapped != 0; }

void ignoreFileSizeSignal() { std::signal(SIGXFSZ, SIG_IGN); }

void ignoreStreamSignals() {
    for (const int number : {SIGPIPE, SIGTTIN}) std::signal(number, SIG_IGN);
}

void blockSignalsOnThisThread() {
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, nullptr);
}

} // namespace stockade
