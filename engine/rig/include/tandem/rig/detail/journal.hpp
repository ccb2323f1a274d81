#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include <tandem/room/room.hpp>

namespace tandem::detail {

/// All that a room was handed, so that another can be handed the same with no client in between.
class Journal {
 public:
  bool recording = false;

  void connect(Time now) { add({now, Kind::connect}); }
  void receive(ConnectionId from, Bytes datagram, Time now) {
    if (recording) add({now, Kind::receive, from, {datagram.begin(), datagram.end()}});
  }
  void disconnect(ConnectionId lost, Time now) { add({now, Kind::disconnect, lost}); }
  void update(Time now) { add({now, Kind::update}); }

  /// What `room` sends goes nowhere.
  void replay(Room& room) const;

 private:
  enum class Kind : std::uint8_t { connect, receive, disconnect, update };
  struct Entry {
    Time time;
    Kind kind;
    ConnectionId connection = 0;
    Buffer datagram;
  };

  void add(Entry entry) {
    if (recording) entries_.push_back(std::move(entry));
  }

  std::vector<Entry> entries_;
};

}  // namespace tandem::detail
