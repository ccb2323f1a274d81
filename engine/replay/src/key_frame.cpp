#include "key_frame.hpp"

#include <tandem/replay/detail/difference.hpp>
#include <tandem/schema/detail/operations.hpp>

#include "codes.hpp"

namespace tandem::detail {
namespace {

constexpr unsigned warps_width = 4;
constexpr std::uint64_t small_gap = std::uint64_t{1} << 40;

/// A row that `earlier` has too is written as its changes.
void write_table(const TableData& table, const TableData* earlier, BitWriter& out) {
  const Layout& layout = table.layout();
  out.number(table.size());
  std::uint64_t last_id = 0;
  std::vector<std::byte> base;
  for (std::size_t i = 0; i < table.size(); ++i) {
    const RowHead& head = table.head(i);
    const std::uint64_t gap = head.id.bits - std::exchange(last_id, head.id.bits);
    out.flag(gap < small_gap);
    gap < small_gap ? out.number(gap) : out.word(gap);
    write_player(head.owner, out);
    write_audience(head.audience, out);
    out.bits(head.warps, warps_width);
    const std::size_t was = earlier != nullptr ? earlier->find(head.id) : TableData::absent;
    if (was == TableData::absent) {
      write_object(layout, table.row(i), out);
      continue;
    }
    const auto* bytes = static_cast<const std::byte*>(earlier->row(was));
    base.assign(bytes, bytes + layout.size);
    normalise(layout, base.data());
    write_changes(layout, base.data(), table.row(i), out);
  }
}

void read_table(BitReader& in, const TableData* earlier, TableData& table) {
  // Rows of few bits must not turn a small file into all of the memory.
  constexpr std::size_t most_bytes = std::size_t{1} << 30;
  const Layout& layout = table.layout();
  const std::size_t count = read_count(in);
  if (count > most_bytes / std::max<std::size_t>(layout.size, 1)) in.fail();
  std::vector<std::byte> row;
  Id last;
  for (std::size_t i = 0; i < count && in.ok(); ++i) {
    const Id id{last.bits + (in.flag() ? in.number() : in.word())};
    if (i > 0 && id <= last) in.fail();
    const RowHead head{last = id, read_player(in), read_audience(in),
                       static_cast<std::uint8_t>(in.bits(warps_width))};
    row = layout.initial;
    const std::size_t was = earlier != nullptr ? earlier->find(id) : TableData::absent;
    if (was != TableData::absent) std::memcpy(row.data(), earlier->row(was), row.size());
    (was == TableData::absent ? read_object : read_changes)(layout, in, row.data());
    table.append(head, row.data());
  }
}

}  // namespace

void write_key_frame(const World& world, BitWriter& out) {
  out.number(static_cast<std::uint64_t>(world.tick), 16);
  out.number(static_cast<std::uint64_t>(world.speed.steps), 8);
  out.number(static_cast<std::uint64_t>(world.speed.carry));
  out.flag(world.started);
  out.word(world.next_id);
  out.word(world.secret.drawn());
  for (const TableData& table : world.tables) write_table(table, nullptr, out);

  const History& history = world.history;
  out.number(history.size());
  for (std::size_t i = 0; i < history.size(); ++i) {
    out.number(static_cast<std::uint64_t>(world.tick - history.tick(i)));
    for (std::size_t t = 0; t < world.tables.size(); ++t) {
      if (world.tables[t].info().lag != Lag::compensated) continue;
      write_table(history.tables(i)[t], i > 0 ? &history.tables(i - 1)[t] : nullptr, out);
    }
  }
}

void read_key_frame(BitReader& in, World& world, const Settings* settings) {
  constexpr std::uint64_t most_carry = std::uint64_t{1000} * GameSpeed::normal;
  constexpr std::uint64_t most_history = 256;
  world.tick = static_cast<Tick>(in.number_up_to(greatest_tick, 16));
  world.speed.steps = static_cast<std::int32_t>(in.number_up_to(GameSpeed::fastest, 8));
  world.speed.carry = static_cast<std::int32_t>(in.number_up_to(most_carry));
  world.started = in.flag();
  world.next_id = in.word();
  world.secret = KeyedRandom{world.secret.key(), in.word()};
  std::vector<TableData> empty = world.tables;
  for (TableData& table : world.tables) read_table(in, nullptr, table);
  if (settings == nullptr) return;

  std::vector<TableData> earlier = empty;
  Tick previous = -1;
  for (std::uint64_t count = in.number_up_to(most_history); count > 0 && in.ok(); --count) {
    const Tick tick = world.tick - static_cast<Tick>(in.number_up_to(greatest_tick));
    if (tick <= std::exchange(previous, tick)) in.fail();
    std::vector<TableData> tables = empty;
    for (std::size_t t = 0; t < tables.size(); ++t) {
      if (tables[t].info().lag == Lag::compensated) read_table(in, &earlier[t], tables[t]);
    }
    if (in.ok()) world.history.record(tick, tables, *settings);
    earlier = std::move(tables);
  }
  if (!in.finished()) in.fail();
}

}  // namespace tandem::detail
