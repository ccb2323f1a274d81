#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <vector>

#include <tandem/replica/wire/sections.hpp>

namespace tandem::detail {

class SlotSet {
 public:
  /// Empties it, with room for slots below `capacity`.
  void reset(std::size_t capacity) { words_.assign((capacity + 63) / 64, 0); }

  void add(Slot slot) { add_if(slot, true); }
  void add_if(Slot slot, bool wanted) { words_[slot / 64] |= std::uint64_t{wanted} << (slot % 64); }
  void remove(Slot slot) { words_[slot / 64] &= ~(std::uint64_t{1} << (slot % 64)); }
  bool has(Slot slot) const { return ((words_[slot / 64] >> (slot % 64)) & 1) != 0; }

  void add_all(const SlotSet& other) {
    for (std::size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
  }

  bool operator==(const SlotSet&) const = default;

  /// In ascending order. `each` may remove the slot that it is given.
  template <class Each>
  void for_each(Each&& each) const {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      for (std::uint64_t word = words_[i]; word != 0; word &= word - 1) {
        each(static_cast<Slot>((i * 64) + static_cast<std::size_t>(std::countr_zero(word))));
      }
    }
  }

  /// Writes `first + slot` for each, and gives the end. It may write one place past that.
  RowPlace* list(RowPlace first, RowPlace* out) const {
    for (std::uint64_t word : words_) {
      // A few at a time, whether or not they are there: a loop per slot is mispredicted.
      while (word != 0) {
#pragma GCC unroll 6
        for (int i = 0; i < 6; ++i) {
          *out = first + static_cast<RowPlace>(std::countr_zero(word | (std::uint64_t{1} << 63)));
          out += word != 0 ? 1 : 0;
          word &= word - 1;
        }
      }
      first += 64;
    }
    return out;
  }

 private:
  std::vector<std::uint64_t> words_;
};

}  // namespace tandem::detail
