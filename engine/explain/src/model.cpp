#include "model.hpp"

#include <algorithm>

#include <tandem/replay/detail/difference.hpp>
#include <tandem/replay/detail/view.hpp>
#include <tandem/replica/wire/sections.hpp>
#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {

Model::Value value_of(const World& world, RowKey row) {
  const auto* bytes = static_cast<const std::byte*>(find_row(world, row.table, row.id));
  if (bytes == nullptr) return {};
  return {bytes, bytes + world.tables[row.table].layout().size};
}

bool same_value(const Layout& layout, const Model::Value& a, const Model::Value& b) {
  return a.empty() || b.empty() ? a.empty() == b.empty()
                                : equal_objects(layout, a.data(), b.data());
}

Model::Model(Scene& scene, PlayerId player, const MissCase& miss)
    : scene_(&scene), player_(player), miss_(&miss), simulation_(*scene.server().game, player) {
  World world = first_view();
  trail_.begin(world.tick, player);
  worlds_.push_back(world);
  while (world.tick < scene.last()) {
    prepare(world, Side::client, Side::client);
    trail_.step(simulation_, world, arrivals_);
    worlds_.push_back(world);
  }
}

World Model::first_view() {
  World& truth = scene_->at(scene_->first());
  World view = view_of(scene_->server(), scene_->simulation(), truth, player_);
  view.history = truth.history;
  choose_exact_rows(view);
  return view;
}

void Model::choose_exact_rows(World& view) {
  // As the Selector does, but for its memory of which rows it chose before.
  struct Candidate {
    double rank;
    std::size_t table;
    std::size_t index;
    auto operator<=>(const Candidate&) const = default;
  };
  const Mistake& mistake = miss_->report.mistake;
  const Vec focus = scene_->place(player_, view.tick).value_or(Vec{});
  std::vector<Candidate> candidates;
  for (std::size_t t = first_game_table; t < view.tables.size(); ++t) {
    TableData& table = view.tables[t];
    const TableInfo& info = table.info();
    for (std::size_t i = 0; i < table.size(); ++i) {
      RowHead& head = table.head(i);
      head.simulated = predicted_by(info, head.owner, player_);
      if (info.bulk) continue;
      const Vec away = info.placed() ? info.place(head.id, table.row(i)) - focus : Vec{};
      double rank = head.owner == player_ ? -1 / (1 + dot(away, away)) : dot(away, away);
      if (t == mistake.table && head.id == mistake.id) rank = -2;
      const bool may_be_exact = head.owner == player_ || info.predict == Predict::visible;
      candidates.push_back({may_be_exact ? rank : 1e300, t, i});
    }
  }
  std::ranges::sort(candidates);

  const World& truth = scene_->at(view.tick);
  int places = scene_->server().game->settings.predicted_rows;
  for (const auto [rank, t, index] : candidates) {
    RowHead& head = view.tables[t].head(index);
    if (rank == 1e300 || places-- <= 0) {
      head.simulated = false;
      round_to_draw_grid(view.tables[t].layout(), view.tables[t].edit(index));
    } else if (head.owner && head.owner != player_ &&
               find_row(truth, input_table, Id::of(head.owner)) != nullptr) {
      view.hold_input(head.owner, truth.held_input(head.owner));
    }
  }
  TableData& inputs = view.tables[input_table];
  for (std::size_t i = 0; i < inputs.size(); ++i) inputs.head(i).simulated = false;
}

Tick Model::tick_of(const MissCase::Command& command, Side side) const {
  return side == Side::server ? command.applied : std::max(command.stamped, scene_->first() + 1);
}

void Model::prepare(World& world, Side input, Side commands) {
  const Tick tick = world.tick + 1;
  world.hold_input(player_, input == Side::server
                                ? scene_->at(tick).held_input(player_)
                                : miss_->report.input_at(*scene_->server().game, tick));
  arrivals_.clear();
  Tick turn = 0;
  for (const MissCase::Command& command : miss_->commands) {
    // None overtakes an earlier one.
    turn = std::max(turn, tick_of(command, commands));
    if (turn == tick) arrivals_.commands.push_back({player_, command.type, command.value.data()});
  }
}

Model::Value Model::outcome(World world, RowKey row, Side input, Side commands,
                            StepObserver* observer) {
  prepare(world, input, commands);
  simulation_.step(world, arrivals_, observer);
  return value_of(world, row);
}

Model::Value Model::final_outcome(World world, RowKey row) {
  while (world.tick < scene_->last()) {
    prepare(world, Side::client, Side::client);
    simulation_.step(world, arrivals_);
  }
  return value_of(world, row);
}

bool Model::input_differs(Tick tick) {
  const GameInfo& game = *scene_->server().game;
  return !equal_objects(*game.tables[input_table].layout, scene_->at(tick).held_input(player_),
                        miss_->report.input_at(game, tick));
}

bool Model::commands_differ(Tick tick) const {
  return std::ranges::any_of(miss_->commands, [&](const MissCase::Command& command) {
    return (tick_of(command, Side::client) == tick) != (command.applied == tick);
  });
}

}  // namespace tandem::detail
