#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <tandem/room/room.hpp>

namespace tandem::detail {

class Member;

/// The connections that lead to one client. The room answers on the one that the client last used.
class Paths {
 public:
  /// All of a room's. A flat list, as it is searched for every datagram.
  class Index {
   public:
    /// Null if there is none.
    Member* find(ConnectionId id) const;
    void put(ConnectionId id, Member* member);
    void erase(ConnectionId id);

   private:
    struct Entry {
      ConnectionId id;
      Member* member;
    };
    std::vector<Entry> by_id_;
  };

  /// A stream, datagrams, and one of each that has died unnoticed.
  static constexpr std::size_t most = 4;

  Paths(Index& index, Member& owner) : index_(&index), owner_(&owner) {}
  Paths(const Paths&) = delete;
  Paths& operator=(const Paths&) = delete;
  ~Paths();

  /// Beyond `most`, it closes the one that has gone unused for longest.
  void add(ConnectionId id, Peer& peer);
  /// Forgets it without closing it.
  Peer& take(ConnectionId id);
  /// Says whether that is a change.
  bool use(ConnectionId id);
  void close_all(Bytes last_words, std::string_view reason);

  bool empty() const { return paths_.empty(); }
  Peer& current() const { return *paths_.back().peer; }
  Peer& peer(ConnectionId id) { return *find(id)->peer; }

 private:
  struct Path {
    ConnectionId id;
    Peer* peer;
  };

  std::vector<Path>::iterator find(ConnectionId id);

  Index* index_;
  Member* owner_;
  std::vector<Path> paths_;  ///< The current one is last.
};

}  // namespace tandem::detail
