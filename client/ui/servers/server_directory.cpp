#include "client/ui/servers/server_directory.hpp"

#include "shared/world/errors/bad_input.hpp"

namespace stockade::ui {

std::optional<ServerAddress> addressIn(std::string_view stored) {
    try {
        return parseServerAddress(stored);
    } catch (const BadInput&) {
        return std::nullopt;
    }
}

} // namespace stockade::ui
