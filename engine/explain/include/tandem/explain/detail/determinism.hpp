#pragma once

#include <optional>
#include <vector>

#include <tandem/explain/detail/explanation.hpp>
#include <tandem/sim/detail/simulation.hpp>

namespace tandem::detail {

/// Notes what each rule of one tick does to a world.
class Effects final : public StepObserver {
 public:
  explicit Effects(const World& before) : last_(before.tables) {}

  /// The first rule whose effect was another in that run of the same tick; null if none was.
  const RuleInfo* first_unlike(const Effects& other) const;

 private:
  struct Effect {
    const RuleInfo* rule;
    std::uint64_t hash;
  };

  void settled(const Simulation& simulation) override;

  std::vector<TableData> last_;
  std::uint64_t counters_ = 0;
  std::vector<Effect> effects_;
};

/// Runs the next tick of `world` with `simulation`, and then again with a new one, from a copy that
/// has only what a saved world would. Says so if they differ.
std::optional<Nondeterminism> step_twice(const ServerInfo& server, Simulation& simulation,
                                         World& world, const Arrivals& arrivals);

}  // namespace tandem::detail
