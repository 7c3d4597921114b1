#pragma once

#include "client/profile/settings/bindings.hpp"
#include "client/ui/widgets/gui.hpp"

namespace stockade::ui {

/// Every action with its keys. Choosing a key's cell makes the table listen for a new one.
class KeyTable {
public:
    [[nodiscard]] bool listening() const { return cell_.has_value(); }
    void show(Gui& gui, Box space, Bindings& bindings);
    /// Call it in place of the whole screen while listening.
    void listen(Gui& gui, Bindings& bindings);

private:
    struct Cell {
        Action action{};
        std::size_t slot = 0;
    };

    std::optional<Cell> cell_;
    std::string note_; ///< Says which action lost its key to the last change.
};

} // namespace stockade::ui
