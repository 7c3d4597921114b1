#pragma once

#include "server/store/sqlite.hpp"

namespace stockade {

/// Opens the database, checks it, and brings its tables up to date. Throws BadInput, naming the file and leaving
/// it as it is, if it is damaged, another program's, or of a newer version.
[[nodiscard]] Sqlite openDatabase(const std::filesystem::path& file);

} // namespace stockade
