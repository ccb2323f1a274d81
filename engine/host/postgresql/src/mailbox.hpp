#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <thread>

#include "postgres_connection.hpp"
#include "store/inbox.hpp"
#include "store/shared_database.hpp"

namespace tandem::detail::host {

/// Hears what other servers `notify` this one of, on a thread and a connection of its own.
class Mailbox {
 public:
  /// Beyond these, messages are dropped.
  static constexpr std::size_t most_waiting = 10'000;

  using Reader = SharedDatabase::Reader;

  /// It is listening by the time that this returns. `name` has only small letters and digits.
  Mailbox(EventLoop& loop, const PostgresUrl& url, const std::string& name, Reader reader);

 private:
  void listen(const std::stop_token& stop);

  Reader reader_;
  Inbox inbox_;
  PostgresConnection connection_;
  std::jthread thread_;
};

}  // namespace tandem::detail::host
