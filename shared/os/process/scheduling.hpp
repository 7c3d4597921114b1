#pragma once

namespace stockade {

/// From now on, when the calling thread wakes it does not take a core from another thread at once. Its share of the
/// processor stays the same. It is for threads that help a tick, which would otherwise interrupt it when cores are few.
void scheduleAsBatchThread();

/// Lets other programs go first when cores are few. Call it before any thread is started.
void lowerOwnPriority();

} // namespace stockade
