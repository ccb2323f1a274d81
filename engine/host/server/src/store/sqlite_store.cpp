#include "store/sqlite_store.hpp"

#include <cerrno>
#include <sstream>
#include <system_error>

#include <fmt/core.h>
#include <sqlite3.h>

#include "io/files.hpp"

namespace tandem::detail::host {
namespace {

namespace fs = std::filesystem;
using detail::StoreError;

constexpr int application_id = 0x54616e64;  // "Tand"
constexpr int busy_timeout_ms = 5000;

[[noreturn]] void fail(sqlite3* database) {
  // After a failed commit, SQLite has not always noted the system's reason.
  const int noted = sqlite3_system_errno(database);
  const int cause = noted != 0 ? noted : errno;
  const int code = sqlite3_errcode(database);
  const std::string message = sqlite3_errmsg(database);
  if (code == SQLITE_NOTADB) throw StoreError("it is damaged, or is not a database");
  if (code == SQLITE_CORRUPT) throw StoreError("the database is damaged: " + message);
  if ((code != SQLITE_IOERR && code != SQLITE_CANTOPEN) || cause == 0) throw StoreError(message);
  throw StoreError(fmt::format("{}: {}", message, std::generic_category().message(cause)));
}

void execute(sqlite3* database, const char* sql) {
  errno = 0;
  if (sqlite3_exec(database, sql, nullptr, nullptr, nullptr) != SQLITE_OK) fail(database);
}

auto connect(const fs::path& file, std::string_view query, int flags) {
  std::string uri = "file://";
  for (const unsigned char byte : fs::absolute(file).string())
    uri += byte == '/' ? "/" : fmt::format("%{:02x}", byte);
  uri += query;
  sqlite3* opened = nullptr;
  const int code =
      sqlite3_open_v2(uri.c_str(), &opened, flags | SQLITE_OPEN_URI | SQLITE_OPEN_NOMUTEX, nullptr);
  std::unique_ptr<sqlite3, int (*)(sqlite3*)> database(opened, sqlite3_close);
  if (code != SQLITE_OK) fail(opened);
  sqlite3_busy_timeout(opened, busy_timeout_ms);
  return database;
}

/// Even a read-only connection makes a log and an index of it, or rebuilds the index after a crash.
auto connect_without_a_trace(const fs::path& file) {
  // SQLite would take it for a new database, and delete its log.
  if (fs::is_regular_file(file) && fs::is_empty(file))
    throw StoreError("it is damaged: it is empty");
  const bool has_log = fs::exists(file.string() + "-wal");
  auto database = connect(file, has_log ? "?vfs=unix-none" : "?immutable=1", SQLITE_OPEN_READONLY);
  sqlite3_db_config(database.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
  execute(database.get(), "PRAGMA locking_mode = EXCLUSIVE");  // Keeps the index in memory.
  return database;
}

auto connect(const fs::path& file, SqliteStore::Access access) {
  using enum SqliteStore::Access;
  if (access == read_alone) return connect_without_a_trace(file);
  return connect(file, "", access == write ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY);
}

/// One run of a statement. What is bound to it must outlive it.
class Query {
 public:
  template <class... Values>
  explicit Query(sqlite3_stmt* statement, const Values&... values) : statement_(statement) {
    [[maybe_unused]] int place = 0;
    if (((bind(++place, values) != SQLITE_OK) || ...)) fail(sqlite3_db_handle(statement_));
  }
  Query(const Query&) = delete;
  Query& operator=(const Query&) = delete;
  ~Query() { sqlite3_reset(statement_); }

  bool next_row() {
    errno = 0;
    const int code = sqlite3_step(statement_);
    if (code != SQLITE_ROW && code != SQLITE_DONE) fail(sqlite3_db_handle(statement_));
    return code == SQLITE_ROW;
  }

  Bytes bytes(int column) const {
    const auto* data = static_cast<const std::uint8_t*>(sqlite3_column_blob(statement_, column));
    return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
  }
  std::string_view text(int column) const {
    const Bytes found = bytes(column);
    return {reinterpret_cast<const char*>(found.data()), found.size()};
  }

 private:
  // A null pointer would bind NULL.
  int bind(int place, std::string_view value) {
    return sqlite3_bind_text64(statement_, place, value.empty() ? "" : value.data(), value.size(),
                               SQLITE_STATIC, SQLITE_UTF8);
  }
  int bind(int place, const Buffer& value) {
    if (value.empty()) return sqlite3_bind_zeroblob(statement_, place, 0);
    return sqlite3_bind_blob64(statement_, place, value.data(), value.size(), SQLITE_STATIC);
  }

  sqlite3_stmt* statement_;
};

}  // namespace

void SqliteStore::create(const fs::path& file) {
  if (fs::exists(file.string() + "-wal")) {
    throw StoreError("it is missing, although its -wal file is there");
  }
  const fs::path draft = file.string() + ".new";
  fs::remove(draft);
  const std::string schema = fmt::format(
      "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF;"
      "PRAGMA application_id = {}; PRAGMA user_version = {};"
      "CREATE TABLE records (world TEXT NOT NULL, key TEXT NOT NULL, value BLOB NOT NULL,"
      " PRIMARY KEY (world, key));"
      "PRAGMA journal_mode = WAL",
      application_id, version);
  execute(connect(draft, "", SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE).get(), schema.c_str());
  rename_durably(draft, file);
}

SqliteStore::SqliteStore(const fs::path& file, Access access)
    : access_(access),
      database_(connect(file, access)),
      get_(nullptr, sqlite3_finalize),
      put_(nullptr, sqlite3_finalize),
      erase_(nullptr, sqlite3_finalize),
      scan_(nullptr, sqlite3_finalize) {
  check_kind();
  execute(database_.get(), "PRAGMA cell_size_check = ON");
  get_ = prepare("SELECT value FROM records WHERE world = ? AND key = ?");
  scan_ = prepare("SELECT key, value FROM records WHERE world = ? AND key >= ? ORDER BY key");
  erase_ = prepare("DELETE FROM records WHERE world = ? AND key = ?");
  put_ = prepare(
      "INSERT INTO records (world, key, value) VALUES (?, ?, ?)"
      " ON CONFLICT (world, key) DO UPDATE SET value = excluded.value");
  if (access != Access::write) return;
  // The limit gives back what the log took during an import or a long export.
  execute(database_.get(),
          "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL;"
          "PRAGMA journal_size_limit = 16777216");
}

void SqliteStore::check_kind() {
  const int found = pragma("PRAGMA user_version");
  if (pragma("PRAGMA application_id") != application_id || found < 1) {
    throw StoreError("it is another program's database");
  }
  if (found > version) {
    throw StoreError(fmt::format(
        "it was written by a newer version: its format is {}, and this program reads up to {}",
        found, version));
  }
}

SqliteStore::Statement SqliteStore::prepare(const char* sql) {
  sqlite3_stmt* prepared = nullptr;
  if (sqlite3_prepare_v2(database_.get(), sql, -1, &prepared, nullptr) != SQLITE_OK) {
    fail(database_.get());
  }
  return {prepared, sqlite3_finalize};
}

int SqliteStore::pragma(const char* sql) {
  const Statement statement = prepare(sql);
  Query query(statement.get());
  return query.next_row() ? sqlite3_column_int(statement.get(), 0) : 0;
}

std::optional<Buffer> SqliteStore::get(std::string_view world, std::string_view key) {
  Query query(get_.get(), world, key);
  if (!query.next_row()) return std::nullopt;
  const Bytes value = query.bytes(0);
  return Buffer(value.begin(), value.end());
}

void SqliteStore::put(std::string_view world, std::span<const Entry> entries) {
  // SQLite would go on writing to a file that no restart can find.
  int moved = 0;
  sqlite3_file_control(database_.get(), "main", SQLITE_FCNTL_HAS_MOVED, &moved);
  if (moved != 0) throw StoreError("the database has been moved or deleted");
  transaction([&] {
    for (const Entry& entry : entries) Query(put_.get(), world, entry.key, entry.value).next_row();
  });
}

void SqliteStore::erase(std::string_view world, std::string_view key) {
  Query(erase_.get(), world, key).next_row();
}

void SqliteStore::scan(std::string_view world, std::string_view prefix,
                       const std::function<void(std::string_view, Bytes)>& visit) {
  Query query(scan_.get(), world, prefix);
  while (query.next_row() && query.text(0).starts_with(prefix))
    visit(query.text(0), query.bytes(1));
}

void SqliteStore::transaction(const std::function<void()>& work) {
  sqlite3* database = database_.get();
  const bool nested = open_transactions_ > 0;
  // A full disk undoes the outermost one too, and what followed would be committed by itself.
  if (nested && sqlite3_get_autocommit(database) != 0) {
    throw StoreError("an earlier failure has undone the transaction");
  }
  const char* begin = access_ == Access::write ? "BEGIN IMMEDIATE" : "BEGIN";
  execute(database, nested ? "SAVEPOINT part" : begin);
  ++open_transactions_;
  try {
    work();
    execute(database, nested ? "RELEASE part" : "COMMIT");
  } catch (...) {
    --open_transactions_;
    sqlite3_exec(database, nested ? "ROLLBACK TO part; RELEASE part" : "ROLLBACK", nullptr, nullptr,
                 nullptr);
    throw;
  }
  --open_transactions_;
}

std::vector<std::string> SqliteStore::faults() {
  std::vector<std::string> found;
  try {
    const Statement statement = prepare("PRAGMA integrity_check(20)");
    for (Query query(statement.get()); query.next_row();) {
      // A row may hold several, one to a line, under a heading.
      std::istringstream lines{std::string(query.text(0))};
      for (std::string line; std::getline(lines, line);) {
        if (line != "ok" && !line.starts_with("***")) found.push_back(line);
      }
    }
  } catch (const StoreError& error) {
    found.emplace_back(error.what());
  }
  return found;
}

}  // namespace tandem::detail::host
