#pragma once

#include "portals.hpp"

// Wherever an item can be, and the books that they must add up to.
namespace realm {

template <class Holder>
Stock items_in(const Holder& holder) {
  Stock stock;
  for (const Item& item : holder.items) stock = {stock.count + 1, stock.serials + item.serial};
  return stock;
}

inline Stock item_lying(const Loot& loot) { return {1, loot.item.serial}; }
inline Stock items_minted(const Census& census) { return {-census.items, -census.serial_sum}; }

}  // namespace realm
