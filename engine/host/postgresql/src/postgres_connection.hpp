#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tandem/core/bytes.hpp>
#include <tandem/core/time.hpp>

struct pg_conn;
struct pg_result;

namespace tandem::detail::host {

/// A postgresql:// URL, which may hold a password.
class PostgresUrl {
 public:
  /// Throws UsageError, which quotes no part of it.
  explicit PostgresUrl(std::string url);

  const std::string& secret_text() const { return url_; }
  /// HOST:PORT/DATABASE, as far as it names them.
  const std::string& shown() const { return shown_; }

 private:
  std::string url_;
  std::string shown_;
};

/// libpq, with a deadline on everything. Every call throws StoreError if it fails, and StoreAway if
/// trying later may help. Neither names the database, since /healthz shows them.
class PostgresConnection {
 public:
  static constexpr Duration connect_time = 3s;
  /// Longer than a stalled server can keep another waiting for a lock.
  static constexpr Duration statement_time = 6s;

  /// In binary form.
  class Rows {
   public:
    explicit Rows(pg_result* result);

    int size() const;
    Bytes bytes(int row, int column) const;
    std::int64_t number(int row, int column) const;
    std::string_view command() const;

   private:
    friend PostgresConnection;
    std::unique_ptr<pg_result, void (*)(pg_result*)> result_;
  };

  /// Each new connection runs `setup` first.
  PostgresConnection(PostgresUrl url, std::vector<std::string> setup);

  bool is_open() const { return connection_ != nullptr; }
  /// Unless it is open.
  void open();
  void close() { connection_.reset(); }

  /// Text and bytea are their bytes, and integers are in network order.
  Rows run(const std::string& sql, std::span<const Bytes> parameters = {});
  /// What has come for its LISTEN, after waiting up to that long.
  std::vector<std::string> notifications(Duration patience);

 private:
  /// False if the time has run out.
  bool wait(short events, Time deadline) const;
  [[noreturn]] void lose(std::string_view why);
  void read_until_done(Time deadline);

  PostgresUrl url_;
  std::vector<std::string> setup_;
  std::unique_ptr<pg_conn, void (*)(pg_conn*)> connection_;
};

}  // namespace tandem::detail::host
