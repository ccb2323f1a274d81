#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <span>

#include <tandem/core/bits.hpp>
#include <tandem/schema/detail/layout.hpp>

// What a field list gives its struct, written once against layouts.
namespace tandem::detail {

using Leaves = std::span<const Leaf>;

/// Visits leaves [first, end) in order. `used(i)` returns the leaf's value; the leaves of an
/// array's unused elements go to `unused(i)` instead.
template <class Used, class Unused>
void walk(Leaves leaves, std::size_t first, std::size_t end, Used&& used, Unused&& unused) {
  for (std::size_t i = first; i < end;) {
    const Leaf& leaf = leaves[i];
    const std::int32_t value = used(i++);
    if (leaf.element_leaves == 0) [[likely]]
      continue;
    const std::size_t filled = i + (static_cast<std::size_t>(value) * leaf.element_leaves);
    const std::size_t past = i + (static_cast<std::size_t>(leaf.max) * leaf.element_leaves);
    walk(leaves, i, filled, used, unused);
    for (i = filled; i < past; ++i) unused(i);
  }
}

/// `value` forced into the leaf's range: wrapped for angles and counters, otherwise clamped.
inline std::int32_t confine(const Leaf& leaf, std::int64_t value) {
  if (leaf.wraps()) return static_cast<std::int32_t>(value & leaf.max);
  return static_cast<std::int32_t>(std::clamp<std::int64_t>(value, leaf.min, leaf.max));
}

/// `to - from`, the short way round for angles and counters.
inline std::int64_t difference(const Leaf& leaf, std::int64_t from, std::int64_t to) {
  return leaf.wraps() ? widen(static_cast<std::uint64_t>(to - from), leaf.bits, 0) : to - from;
}

/// A leaf's value in the bits that its range needs. Reading fails beyond the range.
inline void write_value(const Leaf& leaf, std::int32_t value, BitWriter& out) {
  out.bits(static_cast<std::uint64_t>(std::int64_t{value} - leaf.min), leaf.bits);
}
inline std::int32_t read_value(const Leaf& leaf, BitReader& in) {
  const std::int64_t value = static_cast<std::int64_t>(in.bits(leaf.bits)) + leaf.min;
  if (value <= leaf.max) return static_cast<std::int32_t>(value);
  in.fail();
  return leaf.min;
}

/// One number per leaf, with unused elements at their initial values.
void flatten(const Layout& layout, const void* object, std::int32_t* values);
void unflatten(const Layout& layout, const std::int32_t* values, void* object);

void write_object(const Layout& layout, const void* object, BitWriter& out);
/// Fails `in` on a value out of range or malformed text, and still leaves `object` in range.
void read_object(const Layout& layout, BitReader& in, void* object);

/// Only what differs from `base`. Reading changes `object`, which starts as the base, in place.
void write_changes(const Layout& layout, const void* base, const void* object, BitWriter& out);
void read_changes(const Layout& layout, BitReader& in, void* object);

/// Of values, never of memory, so padding and platform do not matter.
std::uint64_t hash_object(const Layout& layout, const void* object, std::uint64_t hash = 0);

/// Calls `each(leaf index, value in a, value in b)` where they differ.
template <class Each>
void for_each_difference(const Layout& layout, const void* a, const void* b, Each&& each) {
  const auto compare = [&](std::size_t i) {
    const std::int32_t in_a = layout.leaves[i].load(a);
    const std::int32_t in_b = layout.leaves[i].load(b);
    if (in_a != in_b) each(i, in_a, in_b);
    return std::max(in_a, in_b);
  };
  walk(layout.leaves, 0, layout.leaves.size(), compare, [](std::size_t) {});
}

bool equal_objects(const Layout& layout, const void* a, const void* b);

/// `from` at t = 0, `to` at 1, and extrapolated beyond. Reals, angles and running timers move
/// evenly; everything else, and an array whose length changes, jumps at t = 1.
void blend_objects(const Layout& layout, const void* from, const void* to, double t, void* out);

/// The number of a leaf's coarse steps that is nearest to `value`, and back.
inline std::int32_t to_draw_grid(const Leaf& leaf, std::int32_t value) {
  if (leaf.draw_step <= 1) return value * leaf.draw_step;
  const auto step = static_cast<std::uint32_t>(leaf.draw_step);
  // An angle is rounded down, as rounding up could pass its last step.
  const std::uint32_t size =
      static_cast<std::uint32_t>(std::abs(std::int64_t{value})) + (leaf.wraps() ? 0 : step / 2);
  const auto coarse = static_cast<std::int32_t>(
      (step & (step - 1)) == 0 ? size >> std::countr_zero(step) : size / step);
  return value < 0 ? -coarse : coarse;
}
inline std::int32_t from_draw_grid(const Leaf& leaf, std::int32_t coarse) {
  return leaf.draw_step == 0 ? leaf.initial : confine(leaf, std::int64_t{coarse} * leaf.draw_step);
}

/// Makes `object` what a viewer who only draws it receives.
void round_to_draw_grid(const Layout& layout, void* object);

}  // namespace tandem::detail
