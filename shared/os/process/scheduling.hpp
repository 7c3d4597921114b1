#pragma once

namespace stockade {

/// From now on, when the calling thread wakes it does not take a core from another thread at once. Its share of the
/// processor stays the same. It is for threads that help a tick, which would otherwise interrupt it when cores are few.
void scheduleAsBatchThread();

} // namespace stockade
