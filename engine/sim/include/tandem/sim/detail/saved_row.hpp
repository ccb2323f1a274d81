#pragma once

#include <cstddef>

#include <tandem/sim/detail/table.hpp>

namespace tandem::detail {

/// A row outside its world. Players' numbers last only for a visit, so it has no owner, and the id
/// `Id::of(PlayerId{})` stands for that of whoever it is saved with.
struct SavedRow {
  std::size_t table = 0;  ///< In `ServerInfo::tables`.
  Id id;
  Audience audience = Audience::in_range;
  SharedRow value;  ///< Of its layout's size. Nothing writes to it.
};

}  // namespace tandem::detail
