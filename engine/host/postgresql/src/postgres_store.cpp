#include "postgres_store.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include <fmt/core.h>

#include <tandem/core/random.hpp>
#include <tandem/net/clock.hpp>

#include "io/text.hpp"

namespace tandem::detail::host {
namespace {

using detail::StoreAway;
using detail::StoreError;

/// In one statement, either way.
constexpr std::size_t most_rows = 500;

/// A server that stops halfway through sending a statement is not idle, so no time limit frees its
/// locks. Whoever waits for one in vain connects anew, and so comes to run this.
constexpr const char* end_stalled_sessions =
    "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = current_database()"
    " AND usename = current_user AND application_name = current_setting('application_name')"
    " AND state = 'active' AND wait_event_type = 'Client' AND xact_start IS NOT NULL"
    " AND state_change < clock_timestamp() - interval '4s'";

std::vector<std::string> setup_for(PostgresStore::Access access) {
  if (access != PostgresStore::Access::serve) return {};
  // A statement whose client has given up on it must not stay in the queue for a lock.
  return {"SET idle_in_transaction_session_timeout = '4s'", "SET lock_timeout = '5s'",
          end_stalled_sessions};
}

}  // namespace

PostgresStore::PostgresStore(const PostgresUrl& url, Access access)
    : access_(access), connection_(url, setup_for(access)) {
  try {
    transaction([this] { check_tables(); });
  } catch (const StoreError& error) {
    throw StoreError(fmt::format("{}: {}", url.shown(), error.what()));
  }
}

void PostgresStore::check_tables() {
  if (access_ != Access::read) hold("@tables", "");
  // Not to_regclass, whose cache would miss what another has made while this one waited.
  const char* exists =
      "SELECT 1 FROM pg_tables WHERE tablename = 'tandem_format'"
      " AND schemaname = ANY (current_schemas(false))";
  if (run(exists).size() == 0) {
    if (access_ == Access::read) throw StoreError("the database holds no saves");
    run("CREATE TABLE tandem_format (version integer NOT NULL)");
    run(fmt::format("INSERT INTO tandem_format VALUES ({})", version));
    // The space that is left lets a record be replaced within its page.
    run("CREATE TABLE tandem_records (world text COLLATE \"C\" NOT NULL, key bytea NOT NULL,"
        " value bytea NOT NULL, PRIMARY KEY (world, key)) WITH (fillfactor = 80)");
  }
  const Rows rows = run("SELECT version FROM tandem_format");
  if (rows.size() != 1) throw StoreError("its table tandem_format is damaged");
  if (const std::int64_t found = rows.number(0, 0); found > version) {
    throw StoreError(fmt::format(
        "it was written by a newer version: its format is {}, and this program reads up to {}",
        found, version));
  }
}

PostgresStore::Rows PostgresStore::run(const std::string& sql,
                                       std::initializer_list<std::string_view> texts) {
  std::vector<Bytes> parameters;
  for (const std::string_view text : texts) parameters.push_back(bytes_of(text));
  return run_with(sql, parameters);
}

PostgresStore::Rows PostgresStore::run_with(const std::string& sql,
                                            std::span<const Bytes> parameters) {
  if (in_transaction_) return connection_.run(sql, parameters);
  // A connection that has lain idle may have died unnoticed. Each statement can be done twice.
  const bool was_open = connection_.is_open();
  const Time began = clock_now();
  try {
    connection_.open();
    return connection_.run(sql, parameters);
  } catch (const StoreAway&) {
    if (!was_open || clock_now() - began > 1s) throw;
  }
  connection_.open();
  return connection_.run(sql, parameters);
}

std::optional<Buffer> PostgresStore::get(std::string_view world, std::string_view key) {
  const Rows rows =
      run("SELECT value FROM tandem_records WHERE world = $1 AND key = $2", {world, key});
  if (rows.size() == 0) return std::nullopt;
  const Bytes value = rows.bytes(0, 0);
  return Buffer(value.begin(), value.end());
}

void PostgresStore::put(std::string_view world, std::span<const Entry> entries) {
  transaction([&] {
    for (std::size_t first = 0; first < entries.size(); first += most_rows) {
      std::string sql = "INSERT INTO tandem_records (world, key, value) VALUES ";
      std::vector<Bytes> parameters{bytes_of(world)};
      for (const Entry& entry :
           entries.subspan(first, std::min(most_rows, entries.size() - first))) {
        const std::size_t used = parameters.size();
        sql += fmt::format("{}($1, ${}, ${})", used > 1 ? ", " : "", used + 1, used + 2);
        parameters.insert(parameters.end(), {bytes_of(entry.key), entry.value});
      }
      run_with(sql + " ON CONFLICT (world, key) DO UPDATE SET value = excluded.value", parameters);
    }
  });
}

void PostgresStore::erase(std::string_view world, std::string_view key) {
  run("DELETE FROM tandem_records WHERE world = $1 AND key = $2", {world, key});
}

void PostgresStore::scan(std::string_view world, std::string_view prefix,
                         const std::function<void(std::string_view, Bytes)>& visit) {
  const std::string sql = fmt::format(
      "SELECT key, value FROM tandem_records WHERE world = $1 AND key >= $2 ORDER BY key LIMIT {}",
      most_rows);
  for (std::string from(prefix);;) {
    const Rows rows = run(sql, {world, from});
    for (int row = 0; row < rows.size(); ++row) {
      const std::string_view key = text_of(rows.bytes(row, 0));
      if (!key.starts_with(prefix)) return;
      visit(key, rows.bytes(row, 1));
    }
    if (std::cmp_less(rows.size(), most_rows)) return;
    from = std::string(text_of(rows.bytes(rows.size() - 1, 0))) + '\0';
  }
}

void PostgresStore::transaction(const std::function<void()>& work) {
  if (in_transaction_) return work();
  run(access_ == Access::read ? "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
                              : "BEGIN ISOLATION LEVEL READ COMMITTED");
  in_transaction_ = true;
  try {
    work();
    if (run("COMMIT").command() != "COMMIT") {
      throw StoreError("an earlier failure has undone the transaction");
    }
  } catch (...) {
    in_transaction_ = false;
    try {
      if (connection_.is_open()) connection_.run("ROLLBACK");
    } catch (const StoreError&) {
      connection_.close();
    }
    throw;
  }
  in_transaction_ = false;
}

void PostgresStore::hold(std::string_view world, std::string_view key) {
  // Every version must come to the same number. Two keys that share one only wait for each other.
  std::uint64_t hash = world.size();
  for (const std::string_view part : {world, key}) {
    for (const unsigned char byte : part) hash = detail::mix(hash, byte);
  }
  std::array<std::uint8_t, 8> number{};
  write_number(hash, number);
  run("SELECT pg_advisory_xact_lock($1::bigint)", {text_of(number)});
}

Time PostgresStore::now() {
  return Time{run("SELECT (extract(epoch FROM clock_timestamp()) * 1000000)::bigint").number(0, 0)};
}

std::string PostgresStore::channel_of(std::string_view mailbox) {
  return "tandem_" + std::string(mailbox);
}

void PostgresStore::notify(std::string_view mailbox, std::string_view message) {
  run("SELECT pg_notify($1, $2)", {channel_of(mailbox), message});
}

}  // namespace tandem::detail::host
