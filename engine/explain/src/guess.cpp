#include "guess.hpp"

#include <algorithm>
#include <cmath>

#include <tandem/replay/detail/difference.hpp>

namespace tandem::detail {
namespace {

/// The tick in which the row's speed along that axis changed most.
std::optional<Tick> sharpest_turn(Scene& scene, RowKey row, const Leaf& axis) {
  std::optional<Tick> turn;
  std::int64_t sharpest = -1;
  for (Tick tick = scene.first() + 2; tick <= scene.last(); ++tick) {
    const void* now = find_row(scene.at(tick), row.table, row.id);
    const void* before = find_row(scene.at(tick - 1), row.table, row.id);
    const void* earlier = find_row(scene.at(tick - 2), row.table, row.id);
    if (now == nullptr || before == nullptr) continue;
    // A display that has seen a new row only once takes it to stand still.
    const std::int64_t speed =
        earlier != nullptr ? std::int64_t{axis.load(before)} - axis.load(earlier) : 0;
    const std::int64_t change = std::abs(std::int64_t{axis.load(now)} - axis.load(before) - speed);
    if (change <= sharpest) continue;
    sharpest = change;
    turn = tick;
  }
  return turn;
}

/// What turns a row often sets its speed a tick before that shows in its place. A handler says
/// more than its owner's input does, and that more than the rule that moves it in every tick.
void find_cause(Scene& scene, RowKey row, const Leaf& axis, Explanation& miss) {
  int best = 0;
  for (const Tick tick : {miss.tick - 1, miss.tick}) {
    const void* input = scene.at(tick).held_input(miss.row.owner);
    const bool steered = miss.row.owner && scene.at(tick - 1).input_differs(miss.row.owner, input);
    for (const RowWatch::Write& write : scene.writes(tick, row)) {
      if (write.rule == nullptr) continue;
      const bool moves = write.before.empty() || write.after.empty() ||
                         axis.load(write.before.data()) != axis.load(write.after.data());
      const std::optional<RowKey> by = scene.key_of(write.by, tick);
      const bool sudden = by || write.rule->message != nullptr;
      const int telling = (4 * int{sudden}) + (2 * int{steered}) + int{moves};
      if (telling == 0 || telling < best) continue;
      best = telling;
      miss.rule = scene.server().name_of(write.rule);
      const bool by_owner = steered && !sudden;
      miss.cause = write.rule->shared || by_owner ? Cause::remote_row : Cause::server_rule;
      if (write.admitting) miss.cause = Cause::external;
      miss.other = by ? std::optional(scene.name(*by, tick)) : std::nullopt;
      if (by_owner) miss.other = miss.row;
    }
  }
}

}  // namespace

std::optional<Explanation> explain_guess(Scene& scene, PlayerId player,
                                         const StallReport::Guess& guess) {
  const ServerInfo& server = scene.server();
  const RowKey row{guess.table, guess.id};
  const Layout& layout = *server.tables[row.table].layout;
  const Leaf& axis = layout.leaves[guess.leaf];
  const Leaf* position = server.tables[row.table].position;
  if (position == nullptr || (&axis != position && &axis != position + 1)) return std::nullopt;
  const std::optional<Tick> turn = sharpest_turn(scene, row, axis);
  if (!turn) return std::nullopt;

  Explanation miss{.kind = Explanation::Kind::extrapolation,
                   .player = player,
                   .row = scene.name(row, *turn),
                   .field = layout.leaf_name(guess.leaf),
                   .noticed = guess.tick,
                   .predicted = guess.shown / axis.steps_per_unit,
                   .truth = guess.truth / axis.steps_per_unit,
                   .place = scene.place(row, *turn),
                   .tick = *turn};
  miss.size = std::abs(miss.truth - miss.predicted);
  miss.first_field = miss.field;

  find_cause(scene, row, axis, miss);
  return miss;
}

}  // namespace tandem::detail
