// The order of a tick: arrivals, then each step's timers and rules.
#include <tandem/sim/detail/simulation.hpp>

#include <algorithm>
#include <utility>

#include <tandem/sim/chunks.hpp>

namespace tandem::detail {

Simulation::Simulation(const ServerInfo& server)
    : Simulation(*server.game, server.tables, server.rules, PlayerId{}) {
  run_tick_ = &Simulation::run_server_tick;
  notices_ = server.notices;
}

Simulation::Simulation(const GameInfo& game, PlayerId player)
    : Simulation(game, game.tables, game.rules, player) {}

Simulation::Simulation(const GameInfo& game, std::span<const TableInfo> tables,
                       std::span<const RuleInfo> rules, PlayerId client)
    : game_(&game),
      rules_(rules),
      client_(client),
      follows_input_(std::ranges::find(rules, tag_of<InputChanged>, &RuleInfo::message) !=
                     rules.end()),
      destroyed_(empty_tables(tables)) {}

void Simulation::step(World& world, const Arrivals& arrivals, StepObserver* observer) {
  world_ = &world;
  observer_ = observer;
  tables_read_ = 0;
  call_ = {};
  ++world.tick;
  dt_ = 0;
  moment_ = 0;
  message_count_ = 0;
  ordinals_.clear();
  events_.clear();
  event_values_.clear();
  if (std::exchange(any_destroyed_, false)) {
    for (TableData& table : destroyed_) table.clear();
  }

  (this->*run_tick_)(arrivals);
}

void Simulation::run_shared_tick(const Arrivals& arrivals) {
  admit_commands(arrivals);
  run_game_time();
}

void Simulation::run_server_tick(const Arrivals& arrivals) {
  journeys_.clear();
  packed_.clear();
  admitting_ = true;
  admit(arrivals);
  if (arrivals.arrangement != nullptr) arrange(*arrivals.arrangement);
  admitting_ = false;
  run_shared_tick(arrivals);

  // A client's history is what the server sent, so that it holds what was displayed.
  if (world_->tick % game_->settings.ticks_per_snapshot() == 0) {
    world_->history.record(world_->tick, world_->tables, game_->settings);
  }
}

void Simulation::announce(PlayerId player, TypeTag tag, const void* message, std::size_t size) {
  moment_ = mix(moment_, player.number);
  post({.route = Route::row, .sender = player, .tag = tag}, message, size);
  settle();
}

void Simulation::admit(const Arrivals& arrivals) {
  const auto announce = [this]<class T>(const T& message, PlayerId player) {
    this->announce(player, tag_of<T>, &message, sizeof message);
  };

  for (const auto& [table, index, value] : arrivals.writes)
    world_->tables[table].assign(index, value);
  withdraw(arrivals.withdrawn);
  for (const Arrivals::Restored& restored : arrivals.restored) restore(restored);
  notify();
  if (!std::exchange(world_->started, true)) announce(Started{}, {});
  for (const auto& [cell, is_new] : arrivals.chunks) {
    if (is_new) announce(NewChunk{cell}, {});
    announce(ChunkLoaded{cell}, {});
  }
  for (const Left& left : arrivals.left) {
    if (!left.to.empty()) announce(Departing{left.player, left.to}, left.player);
    announce(left, left.player);
    for (const std::size_t table : {input_table, player_table}) {
      const std::size_t index = world_->tables[table].find(Id::of(left.player));
      if (index != TableData::absent) world_->tables[table].erase(index);
    }
  }
  for (const Joined& joined : arrivals.joined) {
    const Seat seat{.name = joined.name, .bot = joined.bot};
    world_->tables[player_table].put(
        {.id = Id::of(joined.player), .owner = joined.player, .audience = Audience::nobody}, &seat);
    announce(joined, joined.player);
  }
  for (const auto& [player, type, value] : arrivals.notices) {
    notices_[type].announce(*this, player, value);
  }
  for (const auto [player, away] : arrivals.presence) {
    TableData& seats = world_->tables[player_table];
    static_cast<Seat*>(seats.edit(seats.find(Id::of(player))))->away = away;
    away ? announce(Dropped{player}, player) : announce(Returned{player}, player);
  }

  for (std::size_t i = 0; follows_input_ && i < arrivals.changed_inputs.size(); ++i) {
    const InputChanged changed;
    const PlayerId sender = arrivals.changed_inputs[i];
    moment_ = mix(moment_, sender.number);
    post({.route = Route::senders_rows, .sender = sender, .tag = tag_of<InputChanged>}, &changed,
         sizeof changed);
    settle();
  }
}

void Simulation::arrange(const std::function<void(Simulation&)>& arrangement) {
  static constexpr RuleInfo by_hand{.authority = true};
  derived_.expire();
  call_ = {.rule = &by_hand};
  arrangement(*this);
  settle();
}

void Simulation::admit_commands(const Arrivals& arrivals) {
  // A client knows only its own commands, so their draws must not depend on other senders'.
  PlayerId previous_sender;
  for (const Arrivals::Command& command : arrivals.commands) {
    moment_ = mix(command.sender == previous_sender ? moment_ : 0, command.sender.number);
    previous_sender = command.sender;
    const MessageInfo& type = game_->commands[command.type];
    post({.route = Route::senders_rows, .sender = command.sender, .tag = type.tag}, command.value,
         type.layout->size);
    settle();
  }
}

void Simulation::run_game_time() {
  // Fast forward is extra steps, so that no step is longer than at normal speed.
  const std::int32_t speed = world_->speed.steps;
  const std::int32_t steps = (speed + GameSpeed::normal - 1) / GameSpeed::normal;
  if (steps == 0) return;
  if (!std::exchange(has_run_, true)) {
    // Room for a busy tick of a small game. Larger ones grow the buffers as they warm up.
    constexpr std::size_t few = 16;
    for (Arena* arena : {&message_values_, &delivering_values_, &change_values_})
      arena->reserve(few * 32);
    messages_.reserve(few);
    delivering_.reserve(few);
    changes_.reserve(few);
    ordinals_.reserve(few);
    doomed_.reserve(few);
    doomed_indexes_.reserve(few);
    for (TableData& table : destroyed_) table.reserve(few / 2);
  }
  const std::int32_t tick_length = game_->settings.tick_rate * GameSpeed::normal;
  const std::int32_t passed = (timer_steps_per_second * speed) + world_->speed.carry;
  const std::int32_t elapsed = passed / tick_length;
  world_->speed.carry = passed % tick_length;
  dt_ = static_cast<double>(speed) / (tick_length * steps);

  for (std::int32_t step = 0; step < steps; ++step) {
    moment_ = static_cast<std::uint64_t>(step) + 1;
    run_timers((elapsed * (step + 1) / steps) - (elapsed * step / steps));
    call_ = {};
    notify();
    for (const RuleInfo& rule : rules_) {
      if (rule.message != nullptr) continue;
      run_pass(rule);
      settle();
    }
  }
}

void Simulation::run_timers(std::int32_t elapsed) {
  for (std::size_t t = first_game_table; t < world_->tables.size(); ++t) {
    TableData& table = world_->tables[t];
    for (const Leaf* timer : table.info().timers) {
      for (std::size_t i = 0; i < table.size(); ++i) {
        const std::int32_t left = timer->load(table.row(i));
        if (left > 0 && table.head(i).simulated) {
          timer->store(table.edit(i), std::max(left - elapsed, 0));
        }
      }
    }
  }
}

void Simulation::run_pass(const RuleInfo& rule) {
  derived_.expire();
  call_.sender = {};
  call_.source = {};
  if (rule.table == RuleInfo::no_table) return invoke(rule, {}, nullptr, nullptr);

  TableData& table = world_->tables[rule.table];
  if (rule.authority) {
    for (std::size_t i = 0; i < table.size(); ++i)
      invoke(rule, table.head(i), table.edit(i), nullptr);
    return;
  }

  // Results wait here, so that every call sees the other rows as they were when the pass began.
  const std::size_t size = table.layout().size;
  staged_.resize(std::max(staged_.size(), size * table.size()));
  for (std::size_t i = 0; i < table.size(); ++i) {
    if (!table.head(i).simulated) continue;
    std::memcpy(&staged_[i * size], table.row(i), size);
    invoke(rule, table.head(i), &staged_[i * size], nullptr);
  }
  for (std::size_t i = 0; i < table.size(); ++i) {
    if (table.head(i).simulated) table.assign(i, &staged_[i * size]);
  }
}

void Simulation::invoke(const RuleInfo& rule, const RowHead& head, void* row, const void* message) {
  call_.rule = &rule;
  call_.id = head.id;
  call_.owner = row != nullptr ? head.owner : call_.sender;
  call_.seeded = false;
  rule.call(*this, row, message);
  if (observer_ != nullptr) observer_->invoked(*this, row);
}

void Simulation::inspect(World& world, const RowHead& row) {
  world_ = &world;
  derived_.expire();
  call_ = {.id = row.id, .owner = row.owner};
}

Random& Simulation::random() {
  // A hash of who draws and when, not one stream, so that any subset of rows draws the same.
  if (!call_.seeded) {
    std::uint64_t seed = mix(world_->seed, static_cast<std::uint64_t>(world_->tick));
    seed = mix(mix(seed, moment_), call_.rule->salt);
    call_.random = Random{mix(mix(seed, call_.id.bits), call_.source.bits)};
    call_.seeded = true;
  }
  return call_.random;
}

Rewound Simulation::seen(std::size_t table, PlayerId viewer) const {
  const Settings& settings = game_->settings;
  const TableData& present = world_->tables[table];
  const Leaf& lag_leaf = world_->tables[input_table].layout().leaves[0];
  const double lag = lag_leaf.load(world_->held_input(viewer)) / lag_leaf.steps_per_unit;
  if (lag == 0) return {&present, &present, 0};
  const double ticks = std::min(lag, settings.rewind_ms / 1000.0) * settings.tick_rate;
  return world_->history.at(present, table, world_->tick, ticks);
}

}  // namespace tandem::detail
