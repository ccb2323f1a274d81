#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include <tandem/room/detail/border.hpp>

#include "seating.hpp"

namespace tandem::detail {

class Reception;

/// A room's travellers, from their tickets to their handoffs. It tells the world of them in its
/// `Arrivals`, and the Border of what the world did.
class Customs {
 public:
  /// Bounds what a crowd at the door asks of the database at once.
  static constexpr std::size_t most_entering = 64;
  /// How long a seat is held for one who is on their way.
  static constexpr Duration awaited_for = 35s;

  /// Where one caller stands. Once it is `Admitted`, the parcels are Customs' to keep.
  using Verdict = std::optional<Border::News>;

  /// `keeper` is null unless the world is persistent.
  Customs(const ServerInfo& server, Border& border, Seating& seating, Keeper* keeper);

  // For Reception.
  /// The number of the request, or 0 if too many are under way.
  std::uint64_t enter(Border::Papers papers);
  /// Once, and only until `forget_verdicts`.
  Verdict take_verdict(std::uint64_t request);
  void forget_verdicts() { verdicts_.clear(); }
  /// They have been admitted, and have no seat yet.
  bool cleared(const std::string& key) const;
  /// Their latest visit has ended, and the world has yet to hear of it.
  bool leaving(const std::string& key) const;
  PlayerId player_of(const std::string& key) const;
  bool awaits(const std::string& key) const { return awaited_.contains(key); }
  bool has_seat_for(const std::string& key) const {
    return awaits(key) || seating_->has_free_seat();
  }
  /// Nobody, if the room is full.
  PlayerId seat(const std::string& key, const World& world);
  /// Before Seating hears of it.
  void release(PlayerId player);

  /// False if there is no seat to hold.
  bool await(const std::string& key, Tick tick, Time now);
  std::size_t awaited() const { return awaited_.size(); }

  void read_news(Reception& reception, Time now);
  /// Before Seating feeds a tick: takes those whose seats on the other side are held out of theirs.
  void embark(Reception& reception, Time now);
  /// After it has.
  void feed(Arrivals& arrivals);
  /// After the tick, and before the Keeper's turn.
  void finish_tick(const Simulation& simulation, Reception& reception);

  /// Nothing waits for a tick.
  bool at_rest() const;
  bool has_leavers() const { return !leavers_.empty(); }

 private:
  struct Traveller {
    Person person;
    std::uint64_t visit = 0;
    Destination from;
    std::vector<Parcel> parcels;
    std::size_t other_parcels = 0;
    Time admitted{};
    PlayerId player;
    bool in_world = false;

    // From `travel` on.
    Destination to;
    std::uint64_t request = 0;
    std::optional<Passage> passage;
  };
  using Travellers = std::map<std::string, Traveller>;

  Travellers::iterator find(PlayerId player);
  void drop(Travellers::iterator traveller);
  void stop_awaiting(const std::string& key);

  void hear(Border::Admitted& admitted, Reception& reception, Time now);
  void hear(const Border::Reserved& reserved);
  void hear(const Border::SentOn& sent, Reception& reception);
  void hear(const Border::Recalled& recalled, Reception& reception);
  void hear(const Signpost& signpost);
  void give_verdict(std::uint64_t request, Border::News verdict);

  void unpack(Traveller& traveller);
  void hand_off(Traveller& leaver, const Simulation& simulation);
  void begin(const Simulation::Journey& journey, const World& world, Reception& reception);

  const ServerInfo* server_;
  Border* border_;
  Seating* seating_;
  Keeper* keeper_;
  std::uint64_t last_request_ = 0;
  std::vector<std::uint64_t> entering_;
  std::map<std::uint64_t, Border::News> verdicts_;
  std::map<std::string, Time> awaited_;  ///< Until then.
  Travellers travellers_;
  std::vector<Traveller> leavers_;
  std::vector<TurnedBack> turned_back_;
  std::vector<Signpost> signposts_;
};

}  // namespace tandem::detail
