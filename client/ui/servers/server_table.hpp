#pragma once

#include "client/ui/servers/server_order.hpp"
#include "client/ui/widgets/long_list.hpp"

namespace stockade::ui {

/// The Join page's servers, under their tabs, filters and column headings.
class ServerTable {
public:
    /// What the player did in one run. The pointers are into the directory.
    struct Result {
        const ServerListing* selected = nullptr; ///< Null unless the rows have the focus.
        const ServerListing* joined = nullptr;
        const ServerListing* starred = nullptr; ///< To add to the favourites, or to take off them.
    };

    /// `hubNote` says why the hub's list is missing or short, and is shown whole under the rows.
    Result show(Gui& gui, Box space, const ServerDirectory& directory, std::string_view hubNote);

    /// Indices into the directory.
    [[nodiscard]] std::vector<std::size_t> visible() const;
    /// How many servers pass the filters.
    [[nodiscard]] std::size_t count() const { return rows_.size(); }

private:
    void showTabs(Gui& gui, Box box);
    void showFilters(Gui& gui, Box box);
    void showHeadings(Gui& gui, Box box);
    void arrange(const ServerDirectory& directory);
    Result showRows(Gui& gui, Box space, const ServerDirectory& directory);
    [[nodiscard]] std::string_view whyEmpty(const ServerDirectory& directory) const;

    ServerOrder order_;
    ServerOrder arrangedBy_;
    std::optional<std::uint64_t> arrangedRevision_;
    HeldSortKeys sortKeys_;
    std::vector<std::size_t> rows_; ///< Indices into the directory.
    LongList list_;
    int rowsWidget_ = -1;
    std::optional<ServerAddress> selected_; ///< While the rows have the focus. The selection follows it as rows move.
    bool onStar_ = false;                   ///< The focus is on the selected row's star.
};

} // namespace stockade::ui
