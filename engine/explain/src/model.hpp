#pragma once

#include <vector>

#include <tandem/explain/detail/detective.hpp>

#include "scene.hpp"

namespace tandem::detail {

/// The server's own run of a client's prediction: from what it would have sent that client, with
/// the input and commands that the client used. Whatever is substituted in it shows what mattered.
class Model {
 public:
  /// A row's value; empty if there is no such row.
  using Value = std::vector<std::byte>;
  /// Whose account of a tick to take.
  enum class Side : std::uint8_t { client, server };

  Model(Scene& scene, PlayerId player, const MissCase& miss);

  /// For the scene's ticks.
  const World& at(Tick tick) const {
    return worlds_[static_cast<std::size_t>(tick - scene_->first())];
  }
  const Trail& trail() const { return trail_; }

  /// What becomes of a row if that world runs one tick, or up to the last.
  Value outcome(World world, RowKey row, Side input = Side::client, Side commands = Side::client,
                StepObserver* observer = nullptr);
  Value final_outcome(World world, RowKey row);

  bool input_differs(Tick tick);
  bool commands_differ(Tick tick) const;

 private:
  World first_view();
  void choose_exact_rows(World& view);
  void prepare(World& world, Side input, Side commands);
  Tick tick_of(const MissCase::Command& command, Side side) const;

  Scene* scene_;
  PlayerId player_;
  const MissCase* miss_;
  Simulation simulation_;
  Arrivals arrivals_;
  Trail trail_;
  std::vector<World> worlds_;
};

Model::Value value_of(const World& world, RowKey row);
bool same_value(const Layout& layout, const Model::Value& a, const Model::Value& b);

}  // namespace tandem::detail
