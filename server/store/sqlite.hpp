#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <variant>

struct sqlite3;
struct sqlite3_stmt;

namespace stockade {

class SqlError : public std::runtime_error {
public:
    SqlError(int code, const std::string& message) : std::runtime_error(message), code_(code) {}

    /// The file itself is at fault, not the disk or another program.
    [[nodiscard]] bool meansDamage() const;

private:
    int code_;
};

struct SqlBlob {
    std::string_view bytes;
};

using SqlValues = std::initializer_list<std::variant<std::int64_t, std::string_view, SqlBlob>>;

/// One row of a result. Columns count from 0.
class SqlRow {
public:
    explicit SqlRow(sqlite3_stmt* statement) : statement_(statement) {}

    [[nodiscard]] std::int64_t number(int column) const;
    /// Of a text or a blob.
    [[nodiscard]] std::string bytes(int column) const;

private:
    sqlite3_stmt* statement_;
};

/// A connection to an SQLite file, which is made if need be. Everything throws SqlError.
class Sqlite {
public:
    explicit Sqlite(const std::filesystem::path& file);

    /// Runs statements that take no values.
    void script(const std::string& sql);
    /// Runs one statement, with a value for each `?`.
    void run(std::string_view sql, SqlValues values = {}, const std::function<void(const SqlRow&)>& eachRow = {});
    /// The first column of the only row.
    [[nodiscard]] std::int64_t number(std::string_view sql);
    /// All that `work` writes is on the disk when this returns, and none of it if this throws.
    void transact(const std::function<void()>& work);

private:
    void check(int code) const;

    std::unique_ptr<sqlite3, int (*)(sqlite3*)> connection_;
};

} // namespace stockade
