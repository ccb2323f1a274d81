#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include <tandem/link/weather.hpp>
#include <tandem/rig/storm.hpp>

// What a storm draws from its seed.
namespace tandem::detail {

Duration draw_time(Random& random, Duration longest);
Weather draw_weather(Random& random);
/// The engine's options and the game's own, as far as `game` leaves them at their defaults.
RoomOptions draw_room(Random& random, const RigGame& game);
/// Any value that a client could send. Its texts are plain letters.
std::vector<std::byte> draw_value(Random& random, const Layout& layout);

/// The faults of one storm. Each storm has only some of them, as one that has them all never stays
/// long enough in any state for what goes wrong slowly.
class Faults {
 public:
  Faults(Random& random, StormResult& result) : random_(&random), result_(&result) {}

  /// It strikes about `weight` times as often as one of weight 1, if this storm has it at all.
  void offer(std::string name, double weight, std::function<void()> strike);
  void strike_one();

  /// For a fault that passes.
  void undo_at(Time time, std::function<void()> undo) { undos_.emplace(time, std::move(undo)); }
  void undo_until(Time now);

 private:
  struct Fault {
    std::string name;
    double weight;
    std::function<void()> strike;
  };

  Random* random_;
  StormResult* result_;
  std::vector<Fault> faults_;
  double total_weight_ = 0;
  std::multimap<Time, std::function<void()>> undos_;
};

}  // namespace tandem::detail
