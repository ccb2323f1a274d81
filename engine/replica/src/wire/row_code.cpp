#include <tandem/replica/wire/row_code.hpp>

#include <algorithm>
#include <utility>

#include <tandem/core/random.hpp>

namespace tandem::detail {
namespace {

constexpr unsigned owner_order = 2;
constexpr unsigned server_id_order = 13;
constexpr unsigned spawn_age_order = 3;
constexpr unsigned key_order = 8;

struct Surprise {
  std::int64_t change = 0;
  std::int64_t residual = 0;

  bool any() const { return (change | residual) != 0; }
};

// In these, a state has `count` values and then as many rates.

inline Surprise surprise_in(const CodedLeaf& leaf, const std::int32_t* base,
                            const std::int32_t* state, std::size_t count, std::int64_t age) {
  const std::size_t i = leaf.index;
  if (!leaf.moving) return {leaf.difference(base[i], state[i])};
  const std::int64_t change = std::int64_t{state[count + i]} - base[count + i];
  const std::int32_t expected = leaf.confine(extrapolate(base[i], base[count + i], change, age));
  return {change, leaf.difference(expected, state[i])};
}

inline void carry_on(const CodedLeaf& leaf, const std::int32_t* base, std::int32_t* state,
                     std::size_t count, std::int64_t age) {
  const std::size_t i = leaf.index;
  const std::int32_t rate = base[count + i];
  state[i] = leaf.confine(extrapolate(base[i], rate, 0, age));
  state[count + i] = rate;
}

inline void read_leaf(BitReader& in, const CodedLeaf& leaf, const std::int32_t* base,
                      std::int32_t* state, std::size_t count, std::int64_t age) {
  const std::size_t i = leaf.index;
  const std::int64_t change = in.signed_number(leaf.change_order);
  if (!leaf.moving) {
    state[i] = leaf.confine(base[i] + change);
    return;
  }
  const std::int32_t rate = base[count + i];
  state[i] = leaf.confine(age == 1 ? extrapolate(base[i], rate, change, 1)
                                   : leaf.confine(extrapolate(base[i], rate, change, age)) +
                                         in.signed_number(leaf.residual_order));
  state[count + i] = static_cast<std::int32_t>(rate + change);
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

RowCode::Fit RowCode::write_delta(const std::int32_t* base, const std::int32_t* state,
                                  std::int64_t age, BitWriter& out) const {
  const std::size_t count = count_;
  bool surprised = false;
  bool codable = true;
  const auto write = [&](const CodedLeaf& leaf, const Surprise& surprise) {
    surprised |= surprise.any();
    out.signed_number(surprise.change, leaf.change_order);
    if (leaf.moving && age > 1) {
      out.signed_number(surprise.residual, leaf.residual_order);
    } else {
      // One snapshot on, the rate gives the value, unless the row jumped.
      codable &= surprise.residual == 0;
    }
  };

  std::uint64_t number = 0;
  for (const CodedLeaf& leaf : book_->cold()) {
    const std::uint64_t mark = (number++ << 1) | 1;
    if (!leaf.moving && base[leaf.index] == state[leaf.index]) continue;
    const Surprise surprise = surprise_in(leaf, base, state, count, age);
    if (!surprise.any()) continue;
    out.bits(mark, 1 + book_->cold_index_bits());
    write(leaf, surprise);
  }
  out.flag(false);
  for (const CodedLeaf leaf : book_->hot()) write(leaf, surprise_in(leaf, base, state, count, age));

  if (!codable) return Fit::needs_whole;
  return surprised ? Fit::coded : Fit::foreseen;
}

void RowCode::write_rest(std::int64_t age, BitWriter& out) const {
  out.flag(false);
  for (const CodedLeaf& leaf : book_->hot()) {
    out.signed_number(0, leaf.change_order);
    if (leaf.moving && age > 1) out.signed_number(0, leaf.residual_order);
  }
}

void RowCode::write_escape(const std::int32_t* state, BitWriter& out) const {
  out.flag(true);
  out.bits(book_->cold().size(), book_->cold_index_bits());
  write_whole(state, out);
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
  const std::size_t count = count_;
  foresee_cold(base, age, state);
  while (in.flag()) {
    const auto& cold = book_->cold();
    const auto c = static_cast<std::size_t>(in.bits(book_->cold_index_bits()));
    if (c > cold.size()) in.fail();
    if (c >= cold.size()) return read_whole(in, state);
    read_leaf(in, cold[c], base, state, count, age);
  }
  for (const CodedLeaf leaf : book_->hot()) read_leaf(in, leaf, base, state, count, age);
}

bool RowCode::measure_delta(BitReader& in, std::int64_t age, std::size_t* bits) const {
  std::size_t left = in.remaining();
  const auto measure = [&](const CodedLeaf& leaf) {
    in.signed_number(leaf.change_order);
    if (leaf.moving && age > 1) in.signed_number(leaf.residual_order);
    bits[leaf.index] += std::exchange(left, in.remaining()) - in.remaining();
  };
  while (in.flag()) {
    const auto c = static_cast<std::size_t>(in.bits(book_->cold_index_bits()));
    if (c >= book_->cold().size()) return false;
    measure(book_->cold()[c]);
  }
  left = in.remaining();
  for (const CodedLeaf& leaf : book_->hot()) measure(leaf);
  return true;
}

void RowCode::write_id(Id id, const std::int32_t* state, Tick tick, BitWriter& out) const {
  out.bits(static_cast<std::uint64_t>(id.space()), 2);
  switch (id.space()) {
    case Id::Space::server: return out.number(id.value(), server_id_order);
    case Id::Space::key: return out.number(id.value(), key_order);
    case Id::Space::cell:
      out.signed_number(id.cell().x, key_order);
      return out.signed_number(id.cell().y, key_order);
    case Id::Space::predicted: break;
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
  const auto space = static_cast<Id::Space>(in.bits(2));
  switch (space) {
    case Id::Space::server: return Id::in(space, in.number(server_id_order));
    case Id::Space::key: return Id::in(space, in.number(key_order));
    case Id::Space::cell:
      return Id::of(Cell{static_cast<std::int32_t>(in.signed_number(key_order)),
                         static_cast<std::int32_t>(in.signed_number(key_order))});
    case Id::Space::predicted: break;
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
  std::uint64_t hash = id.bits;
  for (std::size_t i = 0; i < count; ++i) {
    hash = mix(hash, (std::uint64_t{static_cast<std::uint32_t>(state[count + i])} << 32) |
                         static_cast<std::uint32_t>(state[i]));
  }
  return static_cast<std::uint32_t>(hash);
}

std::uint32_t checksum_of_held(Id id) { return static_cast<std::uint32_t>(mix(0, id.bits)); }

}  // namespace tandem::detail
