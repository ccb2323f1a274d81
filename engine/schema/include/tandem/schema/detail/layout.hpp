#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace tandem::detail {

/// A timer counts in these, which every usual tick rate divides.
inline constexpr std::int32_t timer_steps_per_second = 9600;

enum class Kind : std::uint8_t {
  // One leaf each.
  boolean,
  integer,
  counter,
  enumeration,
  real,
  angle,
  timer,
  player,
  // Two leaves: the low and the high half.
  id,
  // The leaves of each child in turn.
  record,
  // `capacity` times the leaves of the one child.
  fixed_array,
  // A length leaf, then as fixed_array. Text's elements are the bytes of valid UTF-8.
  array,
  text,
};

/// One ranged integer inside a struct. Every service of the engine works on these.
struct Leaf {
  std::int32_t min = 0;
  std::int32_t max = 0;
  std::int32_t initial = 0;  ///< By default; inside an array, while the element is unused.
  std::uint32_t offset = 0;
  std::uint8_t width = 0;  ///< In bytes. Narrower than four is signed only if min is negative.
  std::uint8_t bits = 0;   ///< Needed for the range.
  Kind kind = Kind::integer;
  std::int32_t draw_step = 1;  ///< The grid for those who only draw it, in steps. 0: not sent.
  double steps_per_unit = 1;   ///< Per second for a timer, per radian for an angle.
  /// For an array's length: how many leaves each element has. Otherwise 0.
  std::uint32_t element_leaves = 0;

  std::int64_t span() const { return std::int64_t{max} - min + 1; }
  bool wraps() const { return kind == Kind::angle || kind == Kind::counter; }
  bool blends() const { return kind == Kind::real || kind == Kind::angle || kind == Kind::timer; }

  std::int32_t load(const void* object) const {
    const auto* at = static_cast<const std::byte*>(object) + offset;
    if (width == 4) return read<std::int32_t>(at);
    if (width == 2) return min < 0 ? read<std::int16_t>(at) : read<std::uint16_t>(at);
    return min < 0 ? read<std::int8_t>(at) : read<std::uint8_t>(at);
  }

  void store(void* object, std::int32_t value) const {
    auto* at = static_cast<std::byte*>(object) + offset;
    if (width == 4) return write(at, value);
    if (width == 2) return write(at, static_cast<std::uint16_t>(value));
    write(at, static_cast<std::uint8_t>(value));
  }

 private:
  template <class T>
  static T read(const std::byte* at) {
    T value;
    std::memcpy(&value, at, sizeof value);
    return value;
  }
  template <class T>
  static void write(std::byte* at, T value) {
    std::memcpy(at, &value, sizeof value);
  }
};

/// The named structure over the leaves, for JSON and for messages to people.
struct Node {
  std::string_view name;  ///< Empty for an array's element.
  Kind kind = Kind::record;
  std::uint32_t leaf_count = 0;
  std::uint32_t capacity = 0;
  std::vector<Node> children;
  std::span<const std::string_view> enumerators;
};

/// What a field list is lowered to, once per type. See `layout_of`.
struct Layout {
  std::string_view name;  ///< The struct's own, without namespaces.
  std::size_t size = 0;
  Node root;
  std::vector<Leaf> leaves;        ///< In the order of a walk of `root`.
  std::vector<std::byte> initial;  ///< A default-constructed struct.

  /// Such as "pos.x" or "cards[2].rank".
  std::string leaf_name(std::size_t leaf) const;

  /// Of the names, kinds and ranges.
  std::uint64_t hash() const;
};

}  // namespace tandem::detail
