#include "client/audio/quiet_drivers.hpp"

#include <cstdlib>

namespace stockade {

void silenceSoundDrivers() {
    if (std::getenv("ALSOFT_LOGLEVEL") == nullptr) _putenv_s("ALSOFT_LOGLEVEL", "0");
}

} // namespace stockade
