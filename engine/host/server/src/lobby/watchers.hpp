#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "connection.hpp"
#include "io/roster.hpp"

namespace tandem::detail::host {

/// Connections that only listen, and are told a short text whenever it has changed.
class Watchers {
 public:
  struct Limits {
    std::size_t places = 0;
    Duration interval = 500ms;  ///< Between two looks at the text.
    /// Nothing is sent while nothing changes, so a watcher that has vanished would never be missed.
    Duration stay = 5min;
  };

  Watchers(EventLoop& loop, const Limits& limits, std::function<std::string()> read);
  ~Watchers();

  /// Tells it the text at once. False, with it closed, if every place is taken.
  bool admit(Connection& connection);
  void close_all(std::string_view reason);

 private:
  class Watch;

  void look();

  Limits limits_;
  std::function<std::string()> read_;
  std::string text_;
  Roster<Watch> watches_;
  Alarm next_look_;  ///< Rests while nobody watches.
};

}  // namespace tandem::detail::host
