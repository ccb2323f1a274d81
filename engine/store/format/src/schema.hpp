#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <tandem/sim/detail/info.hpp>

#include "json_input.hpp"
#include "packing.hpp"

// What a save says of itself, so that it can be read without the structs that wrote it.
namespace tandem::detail::stored {

/// Of both the store's entries and an export.
inline constexpr int format_version = 1;
/// Throws StoreError for a format that this engine does not read.
void check_format(std::int64_t format);

/// In the order of `Audience`.
inline constexpr std::array<std::string_view, 5> audience_names{"in_range", "everyone", "team",
                                                                "owner", "nobody"};
static_assert(static_cast<int>(Audience::everyone) == 1 && static_cast<int>(Audience::team) == 2 &&
                  static_cast<int>(Audience::owner) == 3 && static_cast<int>(Audience::nobody) == 4,
              "Saves hold these numbers");

std::string_view name_of(Kind kind);
std::string_view name_of(Saved saved);

/// All that decides how a field is stored and what it means. Equal shapes have equal bits.
struct Shape {
  std::string name;  ///< Empty for an element.
  Kind kind = Kind::record;
  std::int32_t min = 0;
  std::int32_t max = 0;  ///< For a list or a text, its capacity.
  double steps = 1;      ///< Per unit.
  std::vector<std::string> enumerators;
  std::vector<Shape> children;  ///< A struct's fields, or a list's element.

  Range range() const { return {min, max}; }
  bool operator==(const Shape&) const = default;
};

/// Named as the struct is.
Shape shape_of(const Layout& layout);
std::string to_json(const Shape& shape);
/// Of a struct. Throws StoreError.
Shape read_shape(const JsonInput& json);

struct Schema {
  struct Table {
    Saved saved = Saved::no;
    Shape shape;
    bool operator==(const Table&) const = default;
  };

  int version = 1;  ///< The game's.
  double chunk_side = 0;
  std::vector<Table> tables;

  bool operator==(const Schema&) const = default;
};

/// Of the saved tables, in their order. Throws StoreError if two have one name.
Schema schema_of(const ServerInfo& server);

std::string to_json(const Schema& schema);
/// Throws StoreError.
Schema read_schema(const JsonInput& json);

}  // namespace tandem::detail::stored
