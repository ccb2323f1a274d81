#include <tandem/schema/detail/operations.hpp>

#include <tandem/core/random.hpp>
#include <tandem/core/utf8.hpp>
#include <tandem/schema/numbers.hpp>

namespace tandem::detail {
namespace {

template <class Used>
void walk_used(const Layout& layout, Used&& used) {
  walk(layout.leaves, 0, layout.leaves.size(), used, [](std::size_t) {});
}

/// Stores `next(leaf)` in each used leaf, and checks the texts that result.
template <class Next>
void fill(const Layout& layout, BitReader& in, void* object, Next&& next) {
  const Leaves leaves = layout.leaves;
  const auto used = [&](std::size_t i) {
    const std::int32_t value = next(leaves[i]);
    leaves[i].store(object, value);
    return value;
  };
  walk(leaves, 0, leaves.size(), used,
       [&](std::size_t i) { leaves[i].store(object, leaves[i].initial); });

  for (std::size_t i = 0; i < leaves.size(); ++i) {
    if (leaves[i].kind != Kind::text) continue;
    const std::string_view text{static_cast<const char*>(object) + leaves[i + 1].offset,
                                static_cast<std::size_t>(leaves[i].load(object))};
    if (utf8_prefix(text, text.size()).size() != text.size()) in.fail();
  }
}

/// A change is usually a small part of its leaf's range.
unsigned change_order(const Leaf& leaf) { return leaf.bits / 2U; }

}  // namespace

void flatten(const Layout& layout, const void* object, std::int32_t* values) {
  const Leaves leaves = layout.leaves;
  walk(
      leaves, 0, leaves.size(), [&](std::size_t i) { return values[i] = leaves[i].load(object); },
      [&](std::size_t i) { values[i] = leaves[i].initial; });
}

void unflatten(const Layout& layout, const std::int32_t* values, void* object) {
  for (const Leaf& leaf : layout.leaves) leaf.store(object, *values++);
}

void write_object(const Layout& layout, const void* object, BitWriter& out) {
  walk_used(layout, [&](std::size_t i) {
    const std::int32_t value = layout.leaves[i].load(object);
    write_value(layout.leaves[i], value, out);
    return value;
  });
}

void read_object(const Layout& layout, BitReader& in, void* object) {
  fill(layout, in, object, [&](const Leaf& leaf) { return read_value(leaf, in); });
}

void write_changes(const Layout& layout, const void* base, const void* object, BitWriter& out) {
  const bool changed = !equal_objects(layout, base, object);
  out.flag(changed);
  if (!changed) return;
  walk_used(layout, [&](std::size_t i) {
    const Leaf& leaf = layout.leaves[i];
    const std::int32_t value = leaf.load(object);
    const std::int64_t change = difference(leaf, leaf.load(base), value);
    if (leaf.bits <= 2) {
      write_value(leaf, value, out);
    } else {
      out.flag(change != 0);
      if (change != 0) out.number(zigzag(change) - 1, change_order(leaf));
    }
    return value;
  });
}

void read_changes(const Layout& layout, BitReader& in, void* object) {
  if (!in.flag()) return;
  fill(layout, in, object, [&](const Leaf& leaf) {
    if (leaf.bits <= 2) return read_value(leaf, in);
    std::int64_t value = leaf.load(object);
    if (in.flag()) value += unzigzag(in.number_up_to(1ULL << 34, change_order(leaf)) + 1);
    if (!leaf.wraps() && value != confine(leaf, value)) in.fail();
    return confine(leaf, value);
  });
}

std::uint64_t hash_object(const Layout& layout, const void* object, std::uint64_t hash) {
  walk_used(layout, [&](std::size_t i) {
    const std::int32_t value = layout.leaves[i].load(object);
    hash = mix(hash, static_cast<std::uint32_t>(value));
    return value;
  });
  return hash;
}

bool equal_objects(const Layout& layout, const void* a, const void* b) {
  if (a == b || std::memcmp(a, b, layout.size) == 0) return true;
  bool equal = true;
  for_each_difference(layout, a, b,
                      [&](std::size_t, std::int32_t, std::int32_t) { equal = false; });
  return equal;
}

void blend_objects(const Layout& layout, const void* from, const void* to, double t, void* out) {
  std::memcpy(out, t < 1 ? from : to, layout.size);
  if (t == 0 || t == 1) return;
  walk_used(layout, [&](std::size_t i) {
    const Leaf& leaf = layout.leaves[i];
    const std::int32_t start = leaf.load(from);
    const std::int64_t change = difference(leaf, start, leaf.load(to));
    if (change == 0) return start;
    const bool restarted = leaf.kind == Kind::timer && change > 0;
    if (leaf.blends() && !restarted) {
      leaf.store(out, confine(leaf, start + nearest(static_cast<double>(change) * t)));
    }
    return 0;  // If this is an array's length, its elements do not correspond.
  });
}

void round_to_draw_grid(const Layout& layout, void* object) {
  for (const Leaf& leaf : layout.leaves) {
    if (leaf.draw_step == 1) continue;
    leaf.store(object, from_draw_grid(leaf, to_draw_grid(leaf, leaf.load(object))));
  }
}

}  // namespace tandem::detail
