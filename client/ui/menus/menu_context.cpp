#include "client/ui/menus/menu_context.hpp"

namespace stockade::ui {

std::optional<ServerAddress> MenuContext::chooseHub(const std::string& typed) {
    std::optional<ServerAddress> address;
    if (typed.find_first_not_of(' ') != std::string::npos) address = parseHubAddress(typed);
    if (typed != hub()) {
        profile.preferences.hub = address ? typed : "";
        hubFlag.reset();
    }
    return address;
}

} // namespace stockade::ui
