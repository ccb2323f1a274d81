#include "postgres_connection.hpp"

#include <poll.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <map>

#include <fmt/core.h>
#include <libpq-fe.h>
#include <openssl/ssl.h>

#include <tandem/net/clock.hpp>
#include <tandem/store/detail/store.hpp>

#include "failure.hpp"
#include "io/text.hpp"

namespace tandem::detail::host {
namespace {

std::string first_line(const char* message) {
  const std::string_view text = message != nullptr ? message : "";
  return std::string(text.substr(0, text.find('\n')));
}

/// What follows "connection to server at ... failed: ".
std::string cause_in(const std::string& line) {
  constexpr std::string_view mark = " failed: ";
  const std::size_t found = line.rfind(mark);
  std::string cause = found == std::string::npos ? line : line.substr(found + mark.size());
  if (cause.starts_with("FATAL:  ")) cause.erase(0, std::string_view("FATAL:  ").size());
  return cause;
}

/// A lost connection, a deadlock, a lock or time limit, a shutdown, or a primary turned standby.
bool passes(std::string_view state) {
  return state.starts_with("08") || state.starts_with("40") || state.starts_with("57") ||
         state == "55P03" || state == "25P03" || state == "25006";
}

[[noreturn]] void refuse_url(std::string_view problem) {
  throw UsageError(
      fmt::format("--store: {}; expected postgresql://USER:PASSWORD@HOST:PORT/DATABASE", problem));
}

}  // namespace

PostgresUrl::PostgresUrl(std::string url) : url_(std::move(url)) {
  if (!url_.starts_with("postgresql://") && !url_.starts_with("postgres://")) {
    refuse_url("it does not start with postgresql://");
  }
  // libpq would take the rest of such a password for a host or a database, and quote it.
  const std::string_view rest = std::string_view(url_).substr(url_.find("://") + 3);
  const std::size_t at = rest.rfind('@');
  if (at != rest.npos && rest.find_first_of("@/") != at) {
    refuse_url("write @ as %40 and / as %2F in a name or a password");
  }
  char* complaint = nullptr;
  const std::unique_ptr<PQconninfoOption, void (*)(PQconninfoOption*)> options(
      PQconninfoParse(url_.c_str(), &complaint), PQconninfoFree);
  PQfreemem(complaint);
  if (!options) refuse_url("it has a bad % code, bracket or parameter");

  std::map<std::string_view, std::string> parts;
  for (const PQconninfoOption* option = options.get(); option->keyword != nullptr; ++option) {
    if (option->val != nullptr) parts[option->keyword] = option->val;
  }
  if (parts["port"].find_first_not_of("0123456789,") != std::string::npos) {
    refuse_url("its port is not a number");
  }
  // Messages quote these, and "&password=" would have become part of one.
  if ((parts["host"] + parts["user"] + parts["dbname"]).find('=') != std::string::npos) {
    refuse_url("its first parameter must follow a ?, and the others a &");
  }
  shown_ = parts["host"].empty() ? "the local socket" : parts["host"];
  if (!parts["port"].empty()) shown_ += ':' + parts["port"];
  if (!parts["dbname"].empty()) shown_ += '/' + parts["dbname"];
}

PostgresConnection::Rows::Rows(pg_result* result) : result_(result, PQclear) {}
int PostgresConnection::Rows::size() const { return PQntuples(result_.get()); }

Bytes PostgresConnection::Rows::bytes(int row, int column) const {
  return bytes_of({PQgetvalue(result_.get(), row, column),
                   static_cast<std::size_t>(PQgetlength(result_.get(), row, column))});
}

std::int64_t PostgresConnection::Rows::number(int row, int column) const {
  return static_cast<std::int64_t>(read_number(bytes(row, column)));
}

std::string_view PostgresConnection::Rows::command() const { return PQcmdStatus(result_.get()); }

PostgresConnection::PostgresConnection(PostgresUrl url, std::vector<std::string> setup)
    : url_(std::move(url)), setup_(std::move(setup)), connection_(nullptr, PQfinish) {}

bool PostgresConnection::wait(short events, Time deadline) const {
  // libpq reads 8 KiB at a time, so the rest of a longer TLS record waits where poll cannot see it.
  const auto* tls = static_cast<const SSL*>(PQsslStruct(connection_.get(), "OpenSSL"));
  if (tls != nullptr && SSL_pending(tls) > 0) return true;
  pollfd watched{PQsocket(connection_.get()), events, 0};
  for (Time now = clock_now(); now < deadline; now = clock_now()) {
    const int ready = ::poll(&watched, 1, static_cast<int>(to_ms(deadline - now)) + 1);
    if (ready > 0 || (ready < 0 && errno != EINTR)) return true;
  }
  // This process may have been the one that stood still.
  return ::poll(&watched, 1, 0) > 0;
}

void PostgresConnection::lose(std::string_view why) {
  const std::string cause =
      why.empty() ? cause_in(first_line(PQerrorMessage(connection_.get()))) : std::string(why);
  close();
  throw detail::StoreAway("cannot reach PostgreSQL: " + cause);
}

void PostgresConnection::open() {
  if (is_open()) return;
  // Only the call that blocks goes on to a URL's next host when one is silent.
  const std::string seconds = std::to_string(connect_time / 1s);
  // The URL comes last, so that it overrides the others.
  const std::array<const char*, 6> keys{"application_name", "client_encoding",
                                        "connect_timeout",  "target_session_attrs",
                                        "dbname",           nullptr};
  const std::array<const char*, 6> values{
      "tandem", "UTF8", seconds.c_str(), "primary", url_.secret_text().c_str(), nullptr};
  connection_.reset(PQconnectdbParams(keys.data(), values.data(), 1));
  if (PQstatus(connection_.get()) != CONNECTION_OK) lose("");
  // libpq would print them.
  PQsetNoticeProcessor(connection_.get(), [](void*, const char*) {}, nullptr);
  PQsetnonblocking(connection_.get(), 1);
  try {
    for (const std::string& sql : setup_) run(sql);
  } catch (...) {
    close();
    throw;
  }
}

void PostgresConnection::read_until_done(Time deadline) {
  pg_conn* connection = connection_.get();
  for (int unsent = 0; (unsent = PQflush(connection)) != 0 || PQisBusy(connection) != 0;) {
    if (unsent < 0) lose("");
    if (!wait(unsent > 0 ? POLLIN | POLLOUT : POLLIN, deadline)) lose("it does not answer");
    if (PQconsumeInput(connection) == 0) lose("");
  }
}

PostgresConnection::Rows PostgresConnection::run(const std::string& sql,
                                                 std::span<const Bytes> parameters) {
  if (!is_open()) lose("the connection was lost");
  std::vector<const char*> values;
  std::vector<int> lengths;
  for (const Bytes parameter : parameters) {
    // A null pointer would be NULL.
    values.push_back(parameter.empty() ? "" : text_of(parameter).data());
    lengths.push_back(static_cast<int>(parameter.size()));
  }
  const std::vector<int> binary(parameters.size(), 1);
  if (PQsendQueryParams(connection_.get(), sql.c_str(), static_cast<int>(parameters.size()),
                        nullptr, values.data(), lengths.data(), binary.data(), 1) == 0) {
    lose("");
  }
  const Time deadline = clock_now() + statement_time;
  read_until_done(deadline);
  Rows rows(PQgetResult(connection_.get()));
  const ExecStatusType status = PQresultStatus(rows.result_.get());
  const char* state = PQresultErrorField(rows.result_.get(), PG_DIAG_SQLSTATE);
  const std::string message =
      first_line(PQresultErrorField(rows.result_.get(), PG_DIAG_MESSAGE_PRIMARY));
  const bool succeeded = status == PGRES_COMMAND_OK || status == PGRES_TUPLES_OK;
  if (!succeeded && (state == nullptr || passes(state))) lose(message);
  do {
    read_until_done(deadline);
  } while (Rows(PQgetResult(connection_.get())).result_);
  if (!succeeded) throw detail::StoreError("PostgreSQL: " + message);
  return rows;
}

std::vector<std::string> PostgresConnection::notifications(Duration patience) {
  std::vector<std::string> messages;
  const auto take = [&] {
    while (PGnotify* notification = PQnotifies(connection_.get())) {
      messages.emplace_back(notification->extra);
      PQfreemem(notification);
    }
  };
  // Some may have come with the answer to a statement.
  take();
  if (messages.empty() && wait(POLLIN, clock_now() + patience)) {
    if (PQconsumeInput(connection_.get()) == 0) lose("");
    take();
  }
  return messages;
}

}  // namespace tandem::detail::host
