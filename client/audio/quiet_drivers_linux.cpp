#include "client/audio/quiet_drivers.hpp"

#include <alsa/asoundlib.h>

#include <cstdlib>

namespace stockade {
namespace {

void ignoreAlsaError(const char* /*file*/, int /*line*/, const char* /*function*/, int /*code*/, const char* /*format*/,
                     ...) {}

} // namespace

void silenceSoundDrivers() {
    setenv("ALSOFT_LOGLEVEL", "0", 0);
    snd_lib_error_set_handler(ignoreAlsaError);
}

} // namespace stockade
