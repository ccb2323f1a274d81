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

 private:
  friend class Rerun;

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

/// A room that is handed what a journal holds. What it sends goes nowhere.
class Rerun final : Peer {
 public:
  /// `journal` must outlive it.
  Rerun(const ServerInfo& server, const RoomOptions& options, const Journal& journal,
        bool loses_nothing)
      : journal_(&journal), loses_nothing_(loses_nothing), room_(server, options, {}) {}

  /// Up to and with the next tick. False if there was none.
  bool run_tick(Crew* crew = nullptr);

  const Room& room() const { return room_; }
  /// Of all that it has sent from now on, in order.
  void hash_what_is_sent() { hashing_ = true; }
  std::uint64_t hash_of_sent() const { return hash_; }

 private:
  void send(Bytes datagram) override;
  void close(std::string_view /*reason*/) override {}
  bool loses_nothing() const override { return loses_nothing_; }

  const Journal* journal_;
  std::size_t next_ = 0;
  bool loses_nothing_;
  bool hashing_ = false;
  std::uint64_t hash_ = 0;
  Room room_;
};

}  // namespace tandem::detail
