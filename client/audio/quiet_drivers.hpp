#pragma once

namespace stockade {

/// OpenAL and the system's drivers write to standard error when they find no device, which is no error for this game.
void silenceSoundDrivers();

} // namespace stockade
