#include "shared/os/process/signals.hpp"

#include <windows.h>

#include <algorithm>
#include <atomic>

namespace stockade {
namespace {

std::atomic<bool> stopsOnClose;
std::atomic<bool> signalled; ///< At any time so far.

/// An event that each signal sets, and that waiting for it clears.
HANDLE pending() {
    static const HANDLE event = CreateEventW(nullptr, FALSE, FALSE, nullptr);
    return event;
}

/// Windows calls this on a new thread.
BOOL WINAPI onConsoleEvent(DWORD event) {
    const bool closing = event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT;
    if (closing && !stopsOnClose) return FALSE;
    signalled = true;
    SetEvent(pending());
    // Windows ends the process as soon as this returns from a close. The main thread must save, and exit first.
    if (closing) Sleep(INFINITE);
    return TRUE;
}

} // namespace

void holdStopSignals(OnHangUp onHangUp) {
    stopsOnClose = onHangUp == OnHangUp::Stop;
    SetConsoleCtrlHandler(onConsoleEvent, TRUE);
}

bool awaitStopSignal(Duration timeout) {
    const auto milliseconds = std::chrono::ceil<std::chrono::milliseconds>(std::max(timeout, Duration{})).count();
    if (milliseconds == 0 && !signalled) return false;
    return WaitForSingleObject(pending(), static_cast<DWORD>(milliseconds)) == WAIT_OBJECT_0;
}

void trapStopSignals() { holdStopSignals(OnHangUp::Stop); }

bool stopSignalTrapped() { return signalled; }

// On Windows such writes and reads simply fail.
void ignoreFileSizeSignal() {}
void ignoreStreamSignals() {}
void blockSignalsOnThisThread() {}

} // namespace stockade
