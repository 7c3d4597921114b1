#pragma once

#include <SQLiteCpp/Database.h>

#include <filesystem>

namespace stockade {

/// Opens the database, checks it, and brings its tables up to date. Throws BadInput, naming the file and leaving
/// it as it is, if it is damaged, another program's, or of a newer version.
[[nodiscard]] SQLite::Database openDatabase(const std::filesystem::path& file);

} // namespace stockade
