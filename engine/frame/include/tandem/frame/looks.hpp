#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

#include <tandem/frame/detail/made.hpp>

namespace tandem {

/// A view's own object for each displayed row of a table, such as the state of an animation. It is
/// made when its row appears, from the row if it can be, and destroyed when the row vanishes.
template <class Row, class Look>
class Looks {
 public:
  struct Entry {
    Id id;
    PlayerId owner;
    const Row& row;
    Look& look;
  };

  /// Call it once on every frame: `for (auto [id, owner, ship, look] : looks.of(frame))`.
  template <class Frame>
  auto of(const Frame& frame) {
    for (const auto& gone : frame.template vanished<Row>()) {
      std::erase_if(kept_, [&](const Kept& kept) { return kept.id == gone.id; });
    }
    const Rows<const Row> rows = frame.template all<Row>();
    std::swap(kept_, previous_);
    auto old = previous_.begin();
    for (const auto [id, owner, row] : rows) {
      while (old != previous_.end() && old->id < id) ++old;
      kept_.push_back(old != previous_.end() && old->id == id ? std::move(*old)
                                                              : Kept{id, make(row)});
    }
    previous_.clear();
    return detail::Made{rows.size(), [this, rows](std::size_t i) {
                          return Entry{rows[i].id, rows[i].owner, rows[i].row, kept_[i].look};
                        }};
  }

  /// As of the last call of `of`; null if the row was not displayed then.
  Look* find(Id id) {
    for (Kept& kept : kept_) {
      if (kept.id == id) return &kept.look;
    }
    return nullptr;
  }

 private:
  struct Kept {
    Id id;
    Look look;
  };

  static Look make([[maybe_unused]] const Row& row) {
    if constexpr (std::is_constructible_v<Look, const Row&> && !std::is_aggregate_v<Look>) {
      return Look(row);
    } else {
      return Look{};
    }
  }

  std::vector<Kept> kept_, previous_;
};

}  // namespace tandem
