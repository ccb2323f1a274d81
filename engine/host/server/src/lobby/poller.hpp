#pragma once

#include <algorithm>
#include <utility>
#include <vector>

#include "connection.hpp"
#include "io/event_loop.hpp"

namespace tandem::detail::host {

/// Reads a room's busy streams just before each of its ticks, which is when their input is needed.
/// That spares the process a wake-up for it, and the room finds its players still in the cache.
class Poller {
 public:
  /// One connection's standing. It must `leave` before its connection ends.
  class Entry {
   public:
    Entry(Connection& connection, const ConnectionId& id) : connection_(connection), id_(id) {}

   private:
    friend Poller;
    Connection& connection_;
    const ConnectionId& id_;
    int streak_ = 0;  ///< Of datagrams while it is not polled, and of empty polls while it is.
    bool polled_ = false;
  };

  /// While ticks are not frequent, nothing is polled.
  void set_ticking(bool ticking) {
    if (!std::exchange(ticking_, ticking) || ticking) return;
    for (Entry* entry : entries_) release(entry);
  }

  void note_datagram(Entry& entry) {
    if (!entry.polled_) {
      if (ticking_ && ++entry.streak_ == streak_to_change) take(entry);
    } else if (polling_) {
      entry.streak_ = 0;
    } else {
      leave(entry);  // It has gone back to delivering by itself.
    }
  }

  void leave(Entry& entry) { release(&entry); }

  void poll(EventLoop& loop, const Room& room) {
    polling_ = true;
    // Polling one may take or release any.
    for (std::size_t i = 0; i < entries_.size(); ++i) {
      Entry* entry = entries_[i];
      if (entry != nullptr && ++entry->streak_ > streak_to_change) release(entry);
      if (entries_[i] == nullptr) continue;
      // These are fetched during the system call.
      if (i + 2 < entries_.size()) __builtin_prefetch(entries_[i + 2]);
      if (i + 1 < entries_.size() && entries_[i + 1] != nullptr)
        __builtin_prefetch(&entries_[i + 1]->connection_);
      room.expect(entry->id_);
      entry->connection_.poll();
    }
    if (!entries_.empty()) loop.run_deferred();
    polling_ = false;
    std::erase(entries_, nullptr);
  }

 private:
  static constexpr int streak_to_change = 8;

  void take(Entry& entry) {
    entry.streak_ = 0;
    entry.polled_ = entry.connection_.set_polled(true);
    if (entry.polled_) entries_.push_back(&entry);
  }

  void release(Entry* entry) {
    if (entry == nullptr || !std::exchange(entry->polled_, false)) return;
    entry->streak_ = 0;
    entry->connection_.set_polled(false);
    *std::ranges::find(entries_, entry) = nullptr;
  }

  std::vector<Entry*> entries_;  ///< With gaps until the next poll.
  bool ticking_ = false;
  bool polling_ = false;
};

}  // namespace tandem::detail::host
