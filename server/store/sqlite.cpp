#include "server/store/sqlite.hpp"

#include <sqlite3.h>

namespace stockade {
namespace {

/// How long a backup that is reading the file may hold up a write.
constexpr int busyMilliseconds = 5000;

struct Binder {
    sqlite3_stmt* statement;
    int place;

    int operator()(std::int64_t number) const { return sqlite3_bind_int64(statement, place, number); }
    int operator()(std::string_view text) const {
        return sqlite3_bind_text64(statement, place, text.data(), text.size(), SQLITE_STATIC, SQLITE_UTF8);
    }
    int operator()(SqlBlob blob) const {
        return sqlite3_bind_blob64(statement, place, blob.bytes.data(), blob.bytes.size(), SQLITE_STATIC);
    }
};

} // namespace

bool SqlError::meansDamage() const {
    return code_ == SQLITE_CORRUPT || code_ == SQLITE_NOTADB || code_ == SQLITE_ERROR;
}

std::int64_t SqlRow::number(int column) const { return sqlite3_column_int64(statement_, column); }

std::string SqlRow::bytes(int column) const {
    const auto* first = static_cast<const char*>(sqlite3_column_blob(statement_, column));
    return {first, first + sqlite3_column_bytes(statement_, column)};
}

Sqlite::Sqlite(const std::filesystem::path& file) : connection_(nullptr, sqlite3_close) {
    sqlite3* opened = nullptr;
    const int code = sqlite3_open(file.c_str(), &opened);
    connection_.reset(opened);
    check(code);
    sqlite3_busy_timeout(opened, busyMilliseconds);
}

void Sqlite::script(const std::string& sql) {
    check(sqlite3_exec(connection_.get(), sql.c_str(), nullptr, nullptr, nullptr));
}

void Sqlite::run(std::string_view sql, SqlValues values, const std::function<void(const SqlRow&)>& eachRow) {
    sqlite3_stmt* prepared = nullptr;
    check(sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()), &prepared, nullptr));
    const std::unique_ptr<sqlite3_stmt, int (*)(sqlite3_stmt*)> statement(prepared, sqlite3_finalize);
    int place = 0;
    for (const auto& value : values) check(std::visit(Binder{prepared, ++place}, value));
    int code = sqlite3_step(prepared);
    for (; code == SQLITE_ROW; code = sqlite3_step(prepared)) {
        if (eachRow) eachRow(SqlRow(prepared));
    }
    if (code != SQLITE_DONE) check(code);
}

std::int64_t Sqlite::number(std::string_view sql) {
    std::int64_t found = 0;
    run(sql, {}, [&](const SqlRow& row) { found = row.number(0); });
    return found;
}

void Sqlite::transact(const std::function<void()>& work) {
    script("BEGIN IMMEDIATE");
    try {
        work();
        script("COMMIT");
    } catch (...) {
        // After some errors SQLite has rolled back already, and then this fails harmlessly.
        sqlite3_exec(connection_.get(), "ROLLBACK", nullptr, nullptr, nullptr);
        throw;
    }
}

void Sqlite::check(int code) const {
    if (code != SQLITE_OK) throw SqlError(code, sqlite3_errmsg(connection_.get()));
}

} // namespace stockade
