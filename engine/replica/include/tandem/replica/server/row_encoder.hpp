#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <tandem/replica/server/code.hpp>
#include <tandem/replica/server/stored_row.hpp>

namespace tandem::detail {

/// Writes stored rows as `RowCode` reads them, by one code book.
class RowEncoder {
 public:
  enum class Fit : std::uint8_t { foreseen, coded, needs_whole };

  /// With the section's first book. `probes` must outlive it.
  RowEncoder(const Section& section, std::span<const Probe> probes);

  /// From then on, `assign` allocates nothing.
  void reserve();
  void assign(const std::vector<LeafCode>& leaves);

  const Section& section() const { return *section_; }
  std::span<const Probe> probes() const { return probes_; }
  const CodeBook& book() const { return book_; }
  /// As it travels.
  const BitWriter& book_bits() const { return book_bits_; }

  /// The difference from `age` snapshots before, if it has no exception and few bits. Most rows do.
  Code usual_delta(const Sighting& base, const Sighting& now, std::int64_t age) const {
    const bool next = age == 1 && now.before == base.row;
    return next ? usual<true>(base, now, 1) : usual<false>(base, now, age);
  }
  /// Any difference. The base has the rates that `book_then` gave it. After `needs_whole`, discard
  /// the output.
  Fit write_delta(const Sighting& base, const CodeBook& book_then, const Sighting& now,
                  std::int64_t age, BitWriter& out) const;
  /// What is read as a difference, and stands alone. It takes a state from `load`.
  void write_escape(const std::int32_t* state, BitWriter& out) const;

  /// Whether the hot leaves' own codes do not cover that difference.
  bool is_wild(const Sighting& base, const Sighting& now, std::int64_t age) const;

  /// The values and rates that a client holds.
  void load(const Sighting& seen, std::int32_t* state) const;

 private:
  /// What a `NumberCode` makes of each of its symbols.
  class Speller {
   public:
    Speller(const NumberCode& code, const NumberCode::Lengths& lengths);

    struct Bits {
      std::uint64_t value;
      unsigned length;  ///< `too_long` if the code does not cover the number.
    };
    static constexpr unsigned too_long = 255;

    Bits spell(std::int64_t number) const {
      const std::uint64_t zigzagged = zigzag(number);
      const Entry& entry =
          entries_[std::min(NumberCode::symbol_of(zigzagged), NumberCode::symbols)];
      return {((zigzagged - entry.least) << entry.pattern_length) | entry.pattern, entry.length};
    }
    Bits mark() const {
      return {entries_[NumberCode::mark].pattern, entries_[NumberCode::mark].pattern_length};
    }

   private:
    struct Entry {
      std::uint16_t least = 0;
      std::uint8_t pattern = 0;
      std::uint8_t pattern_length = 0;
      std::uint8_t length = too_long;
    };
    std::array<Entry, NumberCode::symbols + 1> entries_;
  };

  /// `Next`: the two sightings are of snapshots in a row, which saves most of the arithmetic.
  template <bool Next>
  static Surprise surprise_of(const Probe& leaf, const Sighting& base, const Sighting& now,
                              std::int64_t age) {
    if (!leaf.moving) return leaf.surprise_if_still(base, now);
    if constexpr (!Next) return leaf.surprise_if_moving(base, now, age);
    const std::int64_t moved = leaf.surprise_if_still(base, now).change;
    const auto rate = static_cast<std::int32_t>(moved);
    return {std::int64_t{rate} - leaf.rate(base), moved - rate};
  }

  template <bool Next>
  Code usual(const Sighting& base, const Sighting& now, std::int64_t age) const {
    std::int64_t exceptional = 0;
    for (const auto [offset, bits] : still_words_)
      exceptional |= (word_at(base.row + offset) ^ word_at(now.row + offset)) & bits;
    for (const Probe& leaf : cold_and_moving_)
      exceptional |= static_cast<int>(surprise_of<Next>(leaf, base, now, age).any());

    std::uint64_t payload = 0;
    unsigned length = 0;
    std::int64_t surprising = 0;
    const auto add = [&](const Speller& speller, std::int64_t number) {
      const Speller::Bits bits = speller.spell(number);
      payload |= bits.value << (length % 64);
      length += bits.length;
      surprising |= number;
    };
    const Speller* speller = spellers_.data();
    if (hot_.empty()) add(*speller, 0);
    for (const Probe& leaf : hot_) {
      const Surprise surprise = surprise_of<Next>(leaf, base, now, age);
      add(speller[0], surprise.change);
      if (!Next && leaf.moving && age > 1) {
        add(speller[1], surprise.residual);
      } else {
        exceptional |= surprise.residual;
      }
      speller += 2;
    }
    if (exceptional != 0 || length > Code::inline_bits) return {};
    return {payload, length, surprising == 0};
  }

  bool covers(std::size_t hot_leaf, const Surprise& surprise, std::int64_t age) const;
  void write_exception(std::size_t exception, BitWriter& out) const;
  void follow_book();

  struct Word {
    std::uint32_t offset;
    std::uint32_t bits;
  };

  std::vector<Word> still_words_;  ///< The bits of the leaves that neither move nor are hot.
  std::vector<Probe> hot_, cold_and_moving_;
  std::vector<Speller> spellers_;  ///< As the book's number codes.
  const Section* section_;
  std::span<const Probe> probes_;
  CodeBook book_;
  BitWriter book_bits_;
};

}  // namespace tandem::detail
