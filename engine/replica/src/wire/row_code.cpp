#include <tandem/replica/wire/row_code.hpp>

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

#include <tandem/core/random.hpp>

namespace tandem::detail {
namespace {

constexpr unsigned owner_order = 2;
constexpr unsigned server_id_order = 13;
constexpr unsigned spawn_age_order = 3;
constexpr unsigned key_order = 8;

/// Makes a state of `count` values, at rest. A row is short, so this beats a call of memcpy.
inline void copy_values(const std::int32_t* values, std::size_t count, std::int32_t* state) {
  constexpr std::size_t block = 4;
  constexpr std::array<std::int32_t, block> zeros{};
  if (count < block) {
    std::fill_n(std::copy_n(values, count, state), count, 0);
    return;
  }
  for (std::size_t next = 0; next < count; next += block) {
    const std::size_t at = std::min(next, count - block);
    std::memcpy(state + at, values + at, sizeof zeros);
    std::memcpy(state + count + at, zeros.data(), sizeof zeros);
  }
}

// In these, a state has `count` values and then as many rates.

inline void carry_on(const CodedLeaf& leaf, const std::int32_t* base, std::int32_t* state,
                     std::size_t count, std::int64_t age) {
  const std::size_t i = leaf.index;
  const std::int32_t rate = base[count + i];
  state[i] = leaf.confine(extrapolate(base[i], rate, 0, age));
  state[count + i] = rate;
}

/// By the leaf's two `codes`, or without any by its orders.
inline Surprise read_surprise(BitReader& in, const CodedLeaf& leaf, const NumberCode* codes,
                              std::int64_t age) {
  Surprise surprise{codes != nullptr ? codes[0].read(in) : in.signed_number(leaf.change_order)};
  if (leaf.moving && age > 1)
    surprise.residual =
        codes != nullptr ? codes[1].read(in) : in.signed_number(leaf.residual_order);
  return surprise;
}

inline void apply_surprise(const CodedLeaf& leaf, Surprise surprise, const std::int32_t* base,
                           std::int32_t* state, std::size_t count, std::int64_t age) {
  const std::size_t i = leaf.index;
  if (!leaf.moving) {
    state[i] = leaf.confine(base[i] + surprise.change);
    return;
  }
  const std::int32_t rate = base[count + i];
  state[i] = leaf.confine(extrapolate(base[i], rate, surprise.change, age));
  if (age > 1) state[i] = leaf.confine(state[i] + surprise.residual);
  state[count + i] = static_cast<std::int32_t>(rate + surprise.change);
}

/// Hands `take` each leaf of a difference, and its surprise. False if the row follows whole.
template <class Take>
inline bool read_surprises(BitReader& in, const CodeBook& book, std::int64_t age, Take&& take) {
  const NumberCode* codes = book.number_codes().data();
  while (codes->takes_mark(in)) {
    const auto exception = static_cast<std::size_t>(in.bits(book.exception_bits()));
    if (exception == book.wild_exception()) {
      codes = nullptr;
      break;
    }
    if (exception > book.whole_exception()) in.fail();
    if (exception >= book.whole_exception()) return false;
    take(book.cold()[exception], read_surprise(in, book.cold()[exception], nullptr, age));
  }
  if (book.hot().empty() && codes != nullptr) codes->read(in);
  for (const CodedLeaf& leaf : book.hot()) {
    take(leaf, read_surprise(in, leaf, codes, age));
    if (codes != nullptr) codes += 2;
  }
  return true;
}

}  // namespace

void RowCode::write_whole(const std::int32_t* state, BitWriter& out) const {
  const Leaves leaves = section_->leaves;
  const auto write = [&](std::size_t i) {
    write_value(leaves[i], state[i], out);
    return state[i];
  };
  walk(leaves, 0, section_->owner_leaf(), write, [](std::size_t) {});
  const std::int32_t owner = state[section_->owner_leaf()];
  out.flag(owner != 0);
  if (owner != 0) out.number(static_cast<std::uint64_t>(owner - 1), owner_order);
  out.number(static_cast<std::uint64_t>(state[section_->warps_leaf()]));
  for (const std::uint32_t i : book_->moving()) {
    out.signed_number(state[leaves.size() + i], book_->leaves()[i].rate_order);
  }
}

void RowCode::read_whole(BitReader& in, std::int32_t* state) const {
  const Leaves leaves = section_->leaves;
  walk(
      leaves, 0, section_->owner_leaf(),
      [&](std::size_t i) { return state[i] = read_value(leaves[i], in); },
      [&](std::size_t i) { state[i] = leaves[i].initial; });
  state[section_->owner_leaf()] =
      in.flag() ? 1 + static_cast<std::int32_t>(in.number_up_to(0xfffe, owner_order)) : 0;
  state[section_->warps_leaf()] = static_cast<std::int32_t>(in.number_up_to(RowHead::last_warp));
  std::fill_n(state + leaves.size(), leaves.size(), 0);
  for (const std::uint32_t i : book_->moving()) {
    state[leaves.size() + i] =
        static_cast<std::int32_t>(in.signed_number(book_->leaves()[i].rate_order));
  }
}

inline void RowCode::foresee_cold(const std::int32_t* base, std::int64_t age,
                                  std::int32_t* state) const {
  copy_values(base, count_, state);
  for (const CodedLeaf& leaf : book_->cold_and_moving()) carry_on(leaf, base, state, count_, age);
}

void RowCode::foresee(const std::int32_t* base, std::int64_t age, std::int32_t* state) const {
  foresee_cold(base, age, state);
  for (const CodedLeaf& leaf : book_->hot()) {
    if (leaf.moving) carry_on(leaf, base, state, count_, age);
  }
}

void RowCode::read_delta(BitReader& in, const std::int32_t* base, std::int64_t age,
                         std::int32_t* state) const {
  foresee_cold(base, age, state);
  // Most rows have no exception, and can be read from one word. If not, this is done over.
  const std::uint64_t ahead = in.peek(BitWriter::widest);
  const NumberCode* codes = book_->number_codes().data();
  unsigned used = 0;
  if (book_->hot().empty()) codes->decode(ahead, used);
  for (const CodedLeaf leaf : book_->hot()) {
    Surprise surprise{codes[0].decode(ahead, used)};
    if (leaf.moving && age > 1) surprise.residual = codes[1].decode(ahead, used);
    apply_surprise(leaf, surprise, base, state, count_, age);
    codes += 2;
  }
  if (used <= BitWriter::widest) return static_cast<void>(in.bits(used));

  const auto take = [=, count = count_](const CodedLeaf& leaf, Surprise surprise) {
    apply_surprise(leaf, surprise, base, state, count, age);
  };
  if (!read_surprises(in, *book_, age, take)) read_whole(in, state);
}

bool RowCode::measure_delta(BitReader& in, std::int64_t age, std::size_t* bits) const {
  std::size_t left = in.remaining();
  return read_surprises(in, *book_, age, [&](const CodedLeaf& leaf, Surprise /*surprise*/) {
    const std::size_t before = std::exchange(left, in.remaining());
    bits[leaf.index] += before - left;
  });
}

void RowCode::write_id(Id id, const std::int32_t* state, Tick tick, BitWriter& out) const {
  out.bits(static_cast<std::uint64_t>(space_of(id)), 2);
  switch (space_of(id)) {
    case IdSpace::server: return out.number(value_of_id(id), server_id_order);
    case IdSpace::key: return out.number(value_of_id(id), key_order);
    case IdSpace::cell:
      out.signed_number(id.cell().x, key_order);
      return out.signed_number(id.cell().y, key_order);
    case IdSpace::predicted: break;
  }
  const SpawnId spawn = SpawnId::unpack(id);
  out.number(static_cast<std::uint64_t>(tick - spawn.tick) & SpawnId::tick_mask, spawn_age_order);
  out.number(spawn.ordinal);
  const bool as_spawned =
      spawn.owner.number == state[section_->owner_leaf()] && spawn.table == section_->table;
  out.flag(as_spawned);
  if (as_spawned) return;
  out.bits(spawn.owner.number, 16);
  out.bits(spawn.table, SpawnId::table_bits);
}

Id RowCode::read_id(BitReader& in, const std::int32_t* state, Tick tick) const {
  const auto space = static_cast<IdSpace>(in.bits(2));
  switch (space) {
    case IdSpace::server: return id_in(space, in.number(server_id_order));
    case IdSpace::key: return id_in(space, in.number(key_order));
    case IdSpace::cell:
      return Id::of(Cell{static_cast<std::int32_t>(in.signed_number(key_order)),
                         static_cast<std::int32_t>(in.signed_number(key_order))});
    case IdSpace::predicted: break;
  }
  SpawnId spawn{
      .tick = tick - static_cast<Tick>(in.number_up_to(SpawnId::tick_mask, spawn_age_order)),
      .owner = {static_cast<std::uint16_t>(state[section_->owner_leaf()])},
      .table = static_cast<std::uint32_t>(section_->table),
      .ordinal = static_cast<std::uint32_t>(in.number_up_to((1U << SpawnId::ordinal_bits) - 1))};
  if (!in.flag()) {
    spawn.owner.number = static_cast<std::uint16_t>(in.bits(16));
    spawn.table = static_cast<std::uint32_t>(in.bits(SpawnId::table_bits));
  }
  return spawn.pack();
}

std::uint32_t checksum_of_row(const Section& section, Id id, const std::int32_t* state) {
  const std::size_t count = section.leaves.size();
  std::uint64_t sum = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t both = (std::uint64_t{static_cast<std::uint32_t>(state[count + i])} << 32) |
                               static_cast<std::uint32_t>(state[i]);
    sum = (sum + both) * 0x9e3779b97f4a7c15;
  }
  return static_cast<std::uint32_t>(mix(id.bits, sum));
}

std::uint32_t checksum_of_held(Id id) { return static_cast<std::uint32_t>(mix(0, id.bits)); }

}  // namespace tandem::detail
