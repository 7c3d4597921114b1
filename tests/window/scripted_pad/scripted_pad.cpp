// A gamepad for the real game. Each frame carries out the next line of the file that PAD_SCRIPT names:
//
//     plug 054c 0ce6      by USB vendor and product
//     dpup 1              a button or an axis by SDL's name for it, and its new value
//     unplug

#include "tests/client/virtual_pad/virtual_pad.hpp"

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>

namespace {

void carryOutNextLine() {
    static std::streamoff read = 0;
    static stockade::VirtualPad* pad = nullptr; // One that is still plugged in at the end is left to SDL_Quit().
    std::ifstream script(std::getenv("PAD_SCRIPT"));
    std::string line;
    if (!std::getline(script.seekg(read), line) || script.eof()) return;
    read = script.tellg();
    std::istringstream words(line);
    std::string verb;
    words >> verb;
    if (verb == "plug") {
        stockade::PadMake make;
        words >> std::hex >> make.vendor >> make.product;
        pad = new stockade::VirtualPad(make);
    } else if (verb == "unplug") {
        delete pad;
        pad = nullptr;
    } else if (float value = 0; words >> value && pad != nullptr) {
        pad->set(verb.c_str(), value);
    }
}

} // namespace

/// Takes the place of SDL's own, which the game calls until it has no more events.
extern "C" int SDL_PollEvent(SDL_Event* event) { // NOLINT(readability-identifier-naming)
    const int found = SDL_WaitEventTimeout(event, 0);
    if (found == 0) carryOutNextLine();
    return found;
}
