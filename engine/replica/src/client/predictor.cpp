#include <tandem/replica/client/predictor.hpp>

#include <algorithm>
#include <utility>

#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {
namespace {

constexpr std::size_t max_destroyed_rows = 1024;

bool simulates(const TableData& table, Id id) {
  const std::size_t index = table.find(id);
  return index != TableData::absent && table.head(index).simulated;
}

}  // namespace

Predictor::Predictor(const GameInfo& game, PlayerId me, const InputTape& inputs)
    : game_(&game),
      me_(me),
      inputs_(&inputs),
      active_(game.predicts(Predict::owned) || game.predicts(Predict::visible)),
      simulation_(game, me),
      confirmed_(game.tables),
      line_{confirmed_, confirmed_},
      replay_(line_),
      records_(active_ ? (InputTape::seconds_kept *
                          static_cast<std::size_t>(game.settings.snapshot_rate)) +
                             1
                       : 0,
               Record{.tables = confirmed_.tables}),
      destroyed_(confirmed_.tables) {}

void Predictor::add_command(Tick tick, std::size_t type, const void* command) {
  const auto* bytes = static_cast<const std::byte*>(command);
  commands_.push_back({tick, type, {bytes, bytes + game_->commands[type].layout->size}});
  if (active_ && ready_) line_commands_.push_back(commands_.back());
  if (replaying_) replay_commands_.push_back(commands_.back());
}

void Predictor::retire_commands(std::uint8_t commands_applied) {
  for (; commands_applied_ != commands_applied && !commands_.empty(); ++commands_applied_) {
    commands_.erase(commands_.begin());
  }
}

std::span<const Mistake> Predictor::check(const World& world) {
  mistakes_.clear();
  if (active_ && record_of(world.tick).tick == world.tick) {
    for (std::size_t t = first_game_table; t < world.tables.size(); ++t) {
      compare(record_of(world.tick).tables[t], world, t);
    }
  }
  return mistakes_;
}

std::optional<MissReport> Predictor::report(const Mistake& mistake) {
  const Tick base = record_of(mistake.tick).base;
  if (mistake.tick - base > Trail::most_ticks) return std::nullopt;
  MissReport report{.mistake = mistake, .base = base};
  const Trail& trail = line_.trail.base() == base ? line_.trail : replay_.trail;
  if (trail.base() == base && confirmed_.tick == base) {
    report.tables_read = trail.tables_read(mistake.tick);
    report.view = ViewHashes::of(confirmed_, report.tables_read);
    report.marks = trail.marks_of(mistake.table, mistake.id, mistake.tick);
  }
  const int interval = game_->settings.ticks_per_input();
  for (InputNumber n = (base + 1) / interval; n <= mistake.tick / interval; ++n) {
    const auto* held = static_cast<const std::byte*>(inputs_->effective(n));
    report.inputs.insert(report.inputs.end(), held, held + inputs_->layout().size);
  }
  return report;
}

void Predictor::confirm(const World& world) {
  confirmed_ = world;
  replay_due_ = true;
}

void Predictor::compare(const TableData& predicted, const World& truth, std::size_t table) {
  const TableData& actual = truth.tables[table];
  if (actual.info().predict == Predict::none) return;
  const auto note = [&](const RowHead& head, std::size_t leaf, std::int32_t guessed = 0,
                        std::int32_t value = 0) {
    mistakes_.push_back({truth.tick, table, head.id, leaf, guessed, value, head.owner == me_});
  };

  for (std::size_t i = 0; i < predicted.size(); ++i) {
    const RowHead& head = predicted.head(i);
    const std::size_t index = actual.find(head.id);
    // Another's row that is no longer there may only have left the view.
    if (index == TableData::absent && head.owner == me_) note(head, Mistake::extra_row);
    if (index == TableData::absent || !actual.head(index).simulated) continue;
    if (predicted.row(i) == actual.row(index)) continue;
    for_each_difference(actual.layout(), predicted.row(i), actual.row(index),
                        [&](std::size_t leaf, std::int32_t guessed, std::int32_t value) {
                          note(head, leaf, guessed, value);
                        });
  }

  for (std::size_t i = 0; i < actual.size(); ++i) {
    const RowHead& head = actual.head(i);
    if (!head.simulated || predicted.find(head.id) != TableData::absent) continue;
    // What the server itself spawned, or brought into view, was never this client's to predict.
    const bool own_spawn = head.owner == me_ && space_of(head.id) == IdSpace::predicted &&
                           confirmed_.tables[table].find(head.id) == TableData::absent;
    if (own_spawn || simulates(confirmed_.tables[table], head.id)) note(head, Mistake::missing_row);
  }
}

void Predictor::rewind() {
  replaying_ = false;
  replay_due_ = ready_;
  for (Record& record : records_) record.tick = -1;
}

void Predictor::begin_replay() {
  replay_due_ = false;
  replaying_ = true;
  replay_.now = confirmed_;
  replay_.before = confirmed_;
  replay_.trail.begin(confirmed_.tick, me_);
  replay_commands_ = commands_;
}

Predictor::Update Predictor::advance(Tick target, const std::function<bool()>& out_of_time) {
  // Without word from the server, prediction stops where the inputs to replay it would run out.
  const Tick furthest = Tick{InputTape::seconds_kept} * game_->settings.tick_rate;
  target = active_ ? std::min(target, confirmed_.tick + furthest) : confirmed_.tick;
  if (replay_due_ && !replaying_) begin_replay();

  Update update;
  // After a stall the old prediction is not worth bringing up to date.
  const Tick behind = target - line_.now.tick;
  const bool abandoned = replaying_ && behind > game_->settings.tick_rate / 4;
  if (active_ && ready_ && !abandoned) {
    const Tick stop = std::min(target, line_.now.tick + (max_steps_per_update / 4));
    for (; line_.now.tick < stop; ++update.steps)
      step(line_, line_commands_, line_.now.tick + 1 == stop);
  }
  if (!replaying_) return update;

  const int least = (2 * update.steps) + 2;
  for (; replay_.now.tick < target; ++update.steps) {
    if (update.steps >= max_steps_per_update || (update.steps >= least && out_of_time())) {
      update.capped = true;
      return update;
    }
    step(replay_, replay_commands_, replay_.now.tick + 1 == target);
  }
  replaying_ = false;
  update.replaced = ready_ && line_.now.tick == replay_.now.tick;
  ready_ = true;
  std::swap(line_, replay_);
  std::swap(line_commands_, replay_commands_);
  return update;
}

void Predictor::step(Line& line, std::vector<Command>& commands, bool keep_before) {
  if (keep_before) line.before = line.now;
  World& world = line.now;
  const Tick tick = world.tick + 1;
  world.hold_input(me_, inputs_->effective(tick / game_->settings.ticks_per_input()));

  arrivals_.clear();
  for (const Command& command : commands) {
    if (command.tick > tick) break;
    arrivals_.commands.push_back({me_, command.type, command.value.data()});
  }
  line.trail.step(simulation_, world, arrivals_);
  commands.erase(commands.begin(),
                 commands.begin() + static_cast<std::ptrdiff_t>(arrivals_.commands.size()));

  for (std::size_t t = first_game_table; t < destroyed_.size(); ++t) {
    const TableData& gone = simulation_.destroyed()[t];
    for (std::size_t i = 0; i < gone.size() && destroyed_[t].size() < max_destroyed_rows; ++i) {
      if (gone.head(i).simulated) destroyed_[t].put(gone.head(i), gone.row(i));
    }
  }
  if (tick % game_->settings.ticks_per_snapshot() == 0) record(world, line.trail.base());
}

Predictor::Record& Predictor::record_of(Tick tick) {
  const auto snapshot = static_cast<std::size_t>(tick / game_->settings.ticks_per_snapshot());
  return records_[snapshot % records_.size()];
}

void Predictor::record(const World& world, Tick base) {
  Record& kept = record_of(world.tick);
  kept.tick = world.tick;
  kept.base = base;
  for (std::size_t t = first_game_table; t < world.tables.size(); ++t) {
    const TableData& table = world.tables[t];
    kept.tables[t].clear();
    if (table.info().predict == Predict::none) continue;
    for (std::size_t i = 0; i < table.size(); ++i) {
      if (table.head(i).simulated) kept.tables[t].append(table, i);
    }
  }
}

}  // namespace tandem::detail
