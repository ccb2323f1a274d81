#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <tandem/store/detail/travellers.hpp>

#include "placement.hpp"
#include "steward.hpp"

namespace tandem::detail {

class Checkpoint;

/// What a server's borders have in common: where each place is, the asking for seats there, and
/// the messages between servers.
class Portals {
 public:
  using Reservation = std::function<void(Barrier, const Passage&)>;
  using Stewards = std::map<std::size_t, Steward>;

  static constexpr Duration patience = 2s;  ///< With a server that has been asked for a seat.
  static constexpr std::size_t servers_asked = 2;

  Portals(Context& context, Membership& membership, Stewards& stewards);

  Context& context() const { return *context_; }
  /// Null for a match, and for a world that has gone.
  std::shared_ptr<Tenure> tenure_of(std::size_t game) const;

  /// The number by which `find` knows it, for work that may outlast it.
  std::uint64_t add(Checkpoint& checkpoint);
  void remove(std::uint64_t number) { checkpoints_.erase(number); }
  Checkpoint* find(std::uint64_t number) const;

  void reserve(std::size_t from, const std::string& key, const std::string& place,
               Reservation done);
  /// Of a match. It is tried until it lands, even if its room has closed.
  void hand_off(const travellers::Crossing& crossing, const std::function<void(bool owned)>& done);
  bool has_handoffs() const { return handoffs_ > 0; }

  /// The persistent worlds besides that game to which a player could be sent.
  std::vector<std::string> other_worlds(std::size_t game) const;
  /// Without a ticket.
  Passage passage_to_world(const std::string& world) const;

  static std::string recall_message(const std::string& place, const Border::Recalled& recalled);
  void recall(const std::string& place, const Border::Recalled& recalled);
  void receive(std::string_view message);
  /// Asks the store whether each room still owns its travellers.
  void audit();

  /// Tells the rooms of those that have changed.
  void update_signposts();
  /// As that game's rooms were last told.
  const std::vector<Signpost>& posted(std::size_t game) { return posted_[game]; }

 private:
  struct Route {
    Barrier barrier = Barrier::none;
    Servers servers;
  };
  struct Request {
    std::string key;
    std::string place;
    std::vector<directory::Listing> servers;  ///< Yet to be asked, the best last.
    Reservation done;
  };
  struct Answer {
    Barrier barrier;
    std::string room;
  };
  struct KnownPlace {
    std::string title;
    bool persistent = false;
  };

  Route route(std::size_t from, const std::string& place);
  std::vector<Signpost> signposts(std::size_t game);
  void ask_next(Request request);
  Answer hold_seat(const std::string& place, const std::string& key);
  void settle(std::uint64_t number, const Answer& answer);
  void post(const std::string& mailbox, std::string message, Database::Done done);
  void try_handoff(const travellers::Crossing& crossing, const std::function<void(bool)>& done,
                   int tries_left);
  /// Rooms may close while they are told.
  void for_each_checkpoint(const std::function<void(Checkpoint&)>& visit);

  Context* context_;
  Membership* membership_;
  Stewards* stewards_;
  std::map<std::uint64_t, Checkpoint*> checkpoints_;
  std::map<std::uint64_t, Request> asked_;
  std::uint64_t last_number_ = 0;
  std::size_t handoffs_ = 0;
  std::map<std::string, KnownPlace> places_;  ///< All that have ever been listed.
  std::map<std::size_t, std::vector<Signpost>> posted_;
};

}  // namespace tandem::detail
