#include <tandem/replica/wire/miss_report.hpp>

#include <algorithm>

#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {
namespace {

constexpr unsigned tick_width = 16;
constexpr unsigned mark_width = 8;
constexpr std::uint64_t longest_guess = 4096;

std::uint64_t hash_rows(const TableData& table, bool all, std::uint64_t hash) {
  for (std::size_t i = 0; i < table.size(); ++i) {
    const RowHead& head = table.head(i);
    if (!all && !head.simulated) continue;
    hash =
        hash_object(table.layout(), table.row(i), mix(mix(hash, head.id.bits), head.owner.number));
  }
  return hash;
}

/// A sum modulo a prime, so unlike a hash of eight bits it never misses a small change of one
/// field.
std::uint8_t mark_of(const Layout& layout, const void* row) {
  constexpr std::uint32_t prime = 251;
  std::uint32_t sum = 0;
  const auto add = [&](std::size_t i) {
    const std::int32_t value = layout.leaves[i].load(row);
    sum = ((sum * 37) + (static_cast<std::uint32_t>(value) % prime)) % prime;
    return value;
  };
  walk(layout.leaves, 0, layout.leaves.size(), add, [](std::size_t) {});
  return static_cast<std::uint8_t>(sum);
}

void write_tick(Tick tick, BitWriter& out) {
  out.bits(low_bits(static_cast<std::uint64_t>(tick), tick_width), tick_width);
}

void write_row(std::size_t table, Id id, BitWriter& out) {
  out.number(table, 2);
  out.bits(static_cast<std::uint64_t>(space_of(id)), 2);
  out.number(value_of_id(id), 8);
}

/// A game's table, whatever `in` holds.
const Layout& read_row(const GameInfo& game, BitReader& in, std::size_t& table, Id& id) {
  table = static_cast<std::size_t>(in.number_up_to(game.tables.size() - 1, 2));
  if (table < first_game_table) in.fail();
  const auto space = static_cast<IdSpace>(in.bits(2));
  id = id_in(space, in.number(8));
  return *game.tables[table].layout;
}

std::int64_t inputs_in(const GameInfo& game, Tick base, Tick tick) {
  const int interval = game.settings.ticks_per_input();
  return (tick / interval) - ((base + 1) / interval) + 1;
}

}  // namespace

void Trail::begin(Tick base, PlayerId me) {
  base_ = base;
  me_ = me;
  entries_.clear();
  reads_.clear();
}

void Trail::step(Simulation& simulation, World& world, const Arrivals& arrivals) {
  const bool noted = world.tick - base_ < most_ticks;
  simulation.step(world, arrivals, noted ? this : nullptr);
  if (noted) reads_.push_back(simulation.tables_read() | (reads_.empty() ? 0 : reads_.back()));
}

void Trail::invoked(const Simulation& simulation, const void* row) {
  const Simulation::Call& call = simulation.call();
  if (row == nullptr || call.owner != me_) return;
  const TableData& table = simulation.world().tables[call.rule->table];
  if (table.info().bulk) return;
  const std::uint8_t hash = mark_of(table.layout(), row);
  entries_.push_back({{simulation.world().tick, call.rule->salt, hash}, call.rule->table, call.id});
}

std::vector<Mark> Trail::marks_of(std::size_t table, Id id, Tick until) const {
  std::vector<Mark> marks;
  for (const Entry& entry : entries_) {
    if (entry.table != table || entry.id != id || entry.mark.tick > until) continue;
    if (!marks.empty() && marks.back().hash == entry.mark.hash) continue;
    if (marks.size() < most_marks) marks.push_back(entry.mark);
  }
  return marks;
}

std::uint32_t Trail::tables_read(Tick until) const {
  const auto count =
      static_cast<std::size_t>(std::clamp<Tick>(until - base_, 0, std::ssize(reads_)));
  return count > 0 ? reads_[count - 1] : 0;
}

ViewHashes ViewHashes::of(const World& view, std::uint32_t tables_read) {
  const auto is_read = [tables_read](std::size_t table) {
    return ((tables_read >> table) & 1) != 0;
  };
  std::uint64_t hash = hash_rows(view.tables[input_table], true, 0);
  std::uint64_t history = 0;
  for (std::size_t t = first_game_table; t < view.tables.size(); ++t) {
    hash = hash_rows(view.tables[t], false, mix(hash, t));
    if (is_read(t)) hash = hash_rows(view.tables[t], true, hash);
    for (std::size_t i = 0; is_read(Simulation::history_read) && i < view.history.size(); ++i) {
      history = mix(history, static_cast<std::uint64_t>(view.history.tick(i)));
      history = hash_rows(view.history.tables(i)[t], true, history);
    }
  }
  return {static_cast<std::uint32_t>(hash), static_cast<std::uint16_t>(history)};
}

void Corrections::write(BitWriter& out) const {
  out.number(std::min(own, most));
  out.number(std::min(others, most));
}

Corrections Corrections::read(BitReader& in) {
  return {static_cast<std::uint32_t>(in.number_up_to(most)),
          static_cast<std::uint32_t>(in.number_up_to(most))};
}

void MissReport::write(const GameInfo& game, BitWriter& out) const {
  write_tick(mistake.tick, out);
  out.number(static_cast<std::uint64_t>(mistake.tick - base - 1), 2);
  write_row(mistake.table, mistake.id, out);
  out.flag(mistake.own);
  // The two kinds of whole row wrap round to 0 and 1.
  out.number(static_cast<std::size_t>(mistake.leaf + 2), 2);
  if (!mistake.of_whole_row()) {
    const Leaf& leaf = game.tables[mistake.table].layout->leaves[mistake.leaf];
    write_value(leaf, mistake.predicted, out);
    write_value(leaf, mistake.truth, out);
  }
  out.bits(tables_read, static_cast<unsigned>(game.tables.size()));
  out.flag(view.has_value());
  if (view) {
    out.bits(view->tables, 32);
    out.bits(view->history, 16);
  }

  const Layout& input = *game.tables[input_table].layout;
  write_object(input, inputs.data(), out);
  for (std::size_t at = input.size; at < inputs.size(); at += input.size) {
    write_changes(input, &inputs[at - input.size], &inputs[at], out);
  }
  out.number(marks.size(), 2);
  Tick last = base;
  for (const Mark& mark : marks) {
    out.number(static_cast<std::uint64_t>(mark.tick - std::exchange(last, mark.tick)));
    out.number(mark.rule);
    out.bits(mark.hash, mark_width);
  }
}

MissReport MissReport::read(const GameInfo& game, Tick near, BitReader& in) {
  MissReport report;
  Mistake& mistake = report.mistake;
  mistake.tick = widen(in.bits(tick_width), tick_width, near);
  report.base = mistake.tick - 1 - static_cast<Tick>(in.number_up_to(Trail::most_ticks - 1, 2));
  const Layout& layout = read_row(game, in, mistake.table, mistake.id);
  mistake.own = in.flag();
  mistake.leaf = static_cast<std::size_t>(in.number_up_to(layout.leaves.size() + 1, 2)) - 2;
  if (!mistake.of_whole_row()) {
    mistake.predicted = read_value(layout.leaves[mistake.leaf], in);
    mistake.truth = read_value(layout.leaves[mistake.leaf], in);
  }
  report.tables_read =
      static_cast<std::uint32_t>(in.bits(static_cast<unsigned>(game.tables.size())));
  if (in.flag()) {
    report.view = {static_cast<std::uint32_t>(in.bits(32)),
                   static_cast<std::uint16_t>(in.bits(16))};
  }
  if (report.base < 0) in.fail();

  const Layout& input = *game.tables[input_table].layout;
  std::vector<std::byte> held = input.initial;
  for (std::int64_t i = 0; in.ok() && i < inputs_in(game, report.base, mistake.tick); ++i) {
    (i == 0 ? read_object : read_changes)(input, in, held.data());
    report.inputs.insert(report.inputs.end(), held.begin(), held.end());
  }
  Tick last = report.base;
  for (std::uint64_t count = in.number_up_to(Trail::most_marks, 2); count > 0 && in.ok(); --count) {
    last += static_cast<Tick>(in.number_up_to(static_cast<std::uint64_t>(mistake.tick - last)));
    if (last == report.base || game.rules.empty()) in.fail();
    report.marks.push_back({last,
                            static_cast<std::uint32_t>(in.number_up_to(game.rules.size() - 1)),
                            static_cast<std::uint8_t>(in.bits(mark_width))});
  }
  return report;
}

const void* MissReport::input_at(const GameInfo& game, Tick tick) const {
  const auto index = static_cast<std::size_t>(inputs_in(game, base, tick) - 1);
  return &inputs[index * game.tables[input_table].layout->size];
}

void StallReport::write(const GameInfo& game, BitWriter& out) const {
  out.number(std::min(stalls, Corrections::most));
  out.number(std::min(ms, most_ms), 4);
  out.flag(worst.has_value());
  if (!worst) return;
  write_tick(worst->tick, out);
  out.number(std::min(static_cast<std::uint64_t>(worst->tick - worst->from), longest_guess), 2);
  write_row(worst->table, worst->id, out);
  out.number(worst->leaf);
  const Leaf& leaf = game.tables[worst->table].layout->leaves[worst->leaf];
  write_value(leaf, worst->shown, out);
  write_value(leaf, worst->truth, out);
}

StallReport StallReport::read(const GameInfo& game, Tick near, BitReader& in) {
  StallReport report{static_cast<std::uint32_t>(in.number_up_to(Corrections::most)),
                     static_cast<std::uint32_t>(in.number_up_to(most_ms, 4))};
  if (!in.flag()) return report;
  Guess guess{.tick = widen(in.bits(tick_width), tick_width, near)};
  guess.from = guess.tick - static_cast<Tick>(in.number_up_to(longest_guess, 2));
  const Layout& layout = read_row(game, in, guess.table, guess.id);
  const std::uint64_t leaf = in.number();
  if (leaf >= layout.leaves.size()) in.fail();
  if (!in.ok()) return report;
  guess.leaf = static_cast<std::size_t>(leaf);
  guess.shown = read_value(layout.leaves[guess.leaf], in);
  guess.truth = read_value(layout.leaves[guess.leaf], in);
  report.worst = guess;
  return report;
}

}  // namespace tandem::detail
