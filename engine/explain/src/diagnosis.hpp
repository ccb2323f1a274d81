#pragma once

#include <optional>
#include <vector>

#include "model.hpp"

namespace tandem::detail {

/// Finds the cause of one misprediction, by the precedence that docs/debugging.md gives.
class Diagnosis {
 public:
  Diagnosis(Scene& scene, PlayerId player, const MissCase& miss);

  /// The client's idea of the truth is not what the scene gives. Either it lies, or the room's
  /// rules do not give the same result twice.
  bool contradicts_scene();

  Explanation explain();
  /// For the latter case, once the tape's hashes have shown it.
  Explanation explain_server_nondeterminism();

 private:
  struct Finding {
    Cause cause = Cause::unknown;
    std::optional<RowKey> other;
    const RuleInfo* rule = nullptr;
    bool of_speed = false;
  };

  const Layout& layout_of(RowKey row) const { return *server_->tables[row.table].layout; }
  /// Whether the reported field of the reported row is like that.
  bool has(const Model::Value& row, bool as_predicted) const;
  Explanation describe(Tick tick, const Finding& finding,
                       std::size_t first_leaf = Aspect::everything);

  /// If the model's own rules do not give the same result twice: the tick, and which rule.
  std::optional<std::pair<Tick, const RuleInfo*>> unsteady_rule();
  /// The first tick at which the model is wrong about that, up to `until`.
  std::optional<Tick> first_difference(const Aspect& aspect, Tick until);
  /// Follows the reported field back through the fields of its row that it was computed from. A row
  /// may be wrong in two ways at once, and the earlier need not be the reason for the other.
  std::optional<Tick> trace(Aspect& aspect);
  /// The leaf that the model already had wrong, and that led it astray in that tick.
  std::optional<std::size_t> misleading_leaf(const Aspect& aspect, Tick tick);
  /// The first of the client's marks that the model's run does not have.
  std::optional<Mark> first_strange_mark() const;
  bool same_view(bool with_history) const;

  /// Why the model's row went wrong in that tick.
  Finding diagnose(const Aspect& aspect, Tick tick, int depth);
  std::optional<Finding> blame_traffic(const Aspect& aspect, Tick tick);
  std::optional<Finding> blame_writer(const Aspect& aspect, Tick tick, int depth,
                                      const std::vector<RowWatch::Write>& writes);
  std::optional<Finding> blame_speed(Tick tick);
  std::optional<Finding> blame_surroundings(const Aspect& aspect, Tick tick, int depth);
  /// A row of that player's that the model runs, for their input.
  RowKey row_steered_by(RowKey input, Tick tick) const;
  /// What it means that the model had this other row wrong by that tick.
  Finding blame(RowKey other, Tick tick, int depth);
  const RuleInfo* first_rule_to_differ(const Aspect& aspect, Tick tick,
                                       std::vector<RowWatch::Write> writes);
  /// For a client that knew less than the model does.
  Finding blame_view(Tick tick);
  std::optional<RowKey> nearest_rewound(Tick tick);

  /// Those that pass, nearest to `row` first, and no more than a limit.
  template <class Passes>
  std::vector<RowKey> rows_around(RowKey row, Tick tick, std::span<const World* const> worlds,
                                  Passes&& passes);

  Scene* scene_;
  const ServerInfo* server_;
  PlayerId player_;
  const MissCase* miss_;
  const Mistake* mistake_;
  RowKey row_;
  Model model_;
};

}  // namespace tandem::detail
