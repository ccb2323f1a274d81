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
  /// The same, but it keeps its slots.
  void grow(std::size_t capacity) { words_.resize((capacity + 63) / 64); }
  bool empty() const {
    return std::ranges::all_of(words_, [](std::uint64_t word) { return word == 0; });
  }

  void add(Slot slot) { add_if(slot, true); }
  void add_if(Slot slot, bool wanted) { words_[slot / 64] |= std::uint64_t{wanted} << (slot % 64); }
  void remove(Slot slot) { words_[slot / 64] &= ~(std::uint64_t{1} << (slot % 64)); }
  bool has(Slot slot) const { return ((words_[slot / 64] >> (slot % 64)) & 1) != 0; }

  void add_all(const SlotSet& other) {
    for (std::size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
  }

  /// In ascending order. `each` may remove the slot that it is given.
  template <class Each>
  void for_each(Each&& each) const {
    for (std::size_t i = 0; i < words_.size(); ++i) {
      for (std::uint64_t word = words_[i]; word != 0; word &= word - 1) {
        each(static_cast<Slot>((i * 64) + static_cast<std::size_t>(std::countr_zero(word))));
      }
    }
  }

  /// How many places past its end `list` may write.
  static constexpr std::size_t overrun = 16;

  /// Writes `first + slot` for each, and gives the end.
  RowPlace* list(RowPlace first, RowPlace* out) const {
    // Both ways write a few at a time, whether or not they are there, as a loop per slot is
    // mispredicted.
    for (std::uint64_t word : words_) {
      const unsigned count = count_of(word);
      RowPlace* const end = out + count;
      while (count > nearly_full && word != 0) {
        const auto begin = static_cast<RowPlace>(std::countr_zero(word));
        const auto length = static_cast<RowPlace>(std::countr_one(word >> begin));
        for (RowPlace done = 0; done < length; done += overrun) {
          for (RowPlace i = 0; i < overrun; ++i) out[done + i] = first + begin + done + i;
        }
        out += length;
        word &= word + (word & (0 - word));
      }
      for (; out < end; out += 6) {
#pragma GCC unroll 6
        for (int i = 0; i < 6; ++i) {
          out[i] = first + static_cast<RowPlace>(std::countr_zero(word | (std::uint64_t{1} << 63)));
          word &= word - 1;
        }
      }
      out = end;
      first += 64;
    }
    return out;
  }

 private:
  static constexpr unsigned nearly_full = 48;

  /// `std::popcount` is a call, unless the build may assume a newer processor.
  static unsigned count_of(std::uint64_t word) {
    word -= (word >> 1) & 0x5555555555555555;
    word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
    return static_cast<unsigned>(
        (((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >> 56);
  }

  std::vector<std::uint64_t> words_;
};

}  // namespace tandem::detail
