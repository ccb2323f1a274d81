#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>

#include <tandem/link/detail/handshake.hpp>
#include <tandem/room/room.hpp>

namespace tandem::detail {

/// Those who have said hello to a persistent world, and wait there for their saved rows.
class Doorway {
 public:
  struct Caller {
    Identity identity;
    Hello hello;  ///< The latest,
    Time heard;   ///< and when it came.
  };

  explicit Doorway(const RoomOptions& options)
      : identify_(options.identify), secret_(options.secret) {}

  /// A connection is identified once, however often it repeats its hello.
  const Identity& knock(ConnectionId connection, const Hello& hello, Time now);

  std::map<ConnectionId, Caller>& callers() { return callers_; }

 private:
  Identity as_guest(const Credentials& credentials);

  std::function<Identity(const Credentials&)> identify_;
  SecretKey secret_;
  std::uint64_t words_drawn_ = 0;
  std::map<ConnectionId, Caller> callers_;
};

}  // namespace tandem::detail
