#pragma once

#include "shared/os/clock.hpp"

namespace stockade {

// A program learns that it should stop in one of two ways: it holds the stop signals and asks for them, or, if
// libraries start threads before it can, it traps them. On Windows, Ctrl+C and Ctrl+Break stand for SIGINT, and closing
// the console window for SIGHUP, after which Windows gives the program five seconds to exit.

/// What SIGHUP does to a program that holds its stop signals.
enum class OnHangUp { Stop, Default };

/// Keeps SIGINT and SIGTERM pending until awaitStopSignal() takes them, which works even in process 1. Call it before
/// starting any thread, since threads inherit it. A SIGHUP that is ignored, as under nohup, stays ignored.
void holdStopSignals(OnHangUp onHangUp);
/// Takes one held signal, waiting up to `timeout` for it. False if none came.
[[nodiscard]] bool awaitStopSignal(Duration timeout);

/// From now on SIGINT, SIGTERM and SIGHUP only make stopSignalTrapped() true.
void trapStopSignals();
[[nodiscard]] bool stopSignalTrapped();

/// A write past the limit on a file's size then fails, as on a full disk, instead of ending the program.
void ignoreFileSizeSignal();
/// A write to a closed pipe, or a read of the terminal from the background, then fails instead of ending or
/// suspending the program.
void ignoreStreamSignals();
/// For a thread that calls a library which may raise SIGPIPE.
void blockSignalsOnThisThread();

} // namespace stockade
