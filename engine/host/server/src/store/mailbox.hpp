#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <thread>

#include "store/inbox.hpp"
#include "store/postgres_connection.hpp"

namespace tandem::host {

/// Hears what other servers `notify` this one of, on a thread and a connection of its own.
class Mailbox {
 public:
  /// Beyond these, messages are dropped.
  static constexpr std::size_t most_waiting = 10'000;

  /// On the loop's thread.
  struct Reader {
    std::function<void(const std::string&)> on_message;
    std::function<void()> on_gap;  ///< It listens again, and may have missed some.
  };

  /// It is listening by the time that this returns. `name` has only small letters and digits.
  Mailbox(EventLoop& loop, const PostgresUrl& url, const std::string& name, Reader reader);

 private:
  void listen(const std::stop_token& stop);

  Reader reader_;
  Inbox inbox_;
  PostgresConnection connection_;
  std::jthread thread_;
};

}  // namespace tandem::host
