#include <tandem/replica/server/row_encoder.hpp>

#include <algorithm>

namespace tandem::detail {
namespace {

constexpr std::size_t most_book_bytes_per_leaf = 20;

void write_by_orders(const CodedLeaf& leaf, const Surprise& surprise, std::int64_t age,
                     BitWriter& out) {
  out.signed_number(surprise.change, leaf.change_order);
  if (leaf.moving && age > 1) out.signed_number(surprise.residual, leaf.residual_order);
}

}  // namespace

RowEncoder::Speller::Speller(const NumberCode& code, const NumberCode::Lengths& lengths) {
  if (lengths == NumberCode::Lengths{}) entries_[NumberCode::zero].length = 0;
  for (unsigned symbol = 0; symbol < NumberCode::symbols; ++symbol) {
    if (lengths[symbol] == 0) continue;
    entries_[symbol] = {
        static_cast<std::uint16_t>(NumberCode::least_of(symbol)), code.pattern_of(symbol),
        lengths[symbol],
        static_cast<std::uint8_t>(lengths[symbol] + NumberCode::plain_bits(symbol))};
  }
}

RowEncoder::RowEncoder(const Section& section, std::span<const Probe> probes)
    : section_(&section), probes_(probes), book_(section) {
  follow_book();
}

void RowEncoder::reserve() {
  const std::size_t tunable = section_->tunable.size();
  book_.reserve();
  book_bits_.reserve(tunable * most_book_bytes_per_leaf);
  still_words_.reserve((probes_.back().stored.offset / 4) + 1);
  hot_.reserve(book_.hot().capacity());
  cold_and_moving_.reserve(tunable);
  spellers_.reserve(book_.number_codes().capacity());
}

void RowEncoder::assign(const std::vector<LeafCode>& leaves) {
  book_.assign(leaves);
  follow_book();
}

void RowEncoder::follow_book() {
  book_bits_.clear();
  book_.write(book_bits_);
  const auto probe_for = [this](const CodedLeaf& leaf) {
    return Probe{leaf, probes_[leaf.index].stored, probes_[leaf.index].coarse};
  };

  still_words_.clear();
  cold_and_moving_.clear();
  for (const CodedLeaf& leaf : book_.cold()) {
    if (leaf.moving) {
      cold_and_moving_.push_back(probe_for(leaf));
      continue;
    }
    const StoredLeaf& stored = probes_[leaf.index].stored;
    const std::uint32_t offset = stored.offset / 4 * 4;
    auto word = std::ranges::find(still_words_, offset, &Word::offset);
    if (word == still_words_.end()) word = still_words_.insert(word, {offset, 0});
    word->bits |= stored.mask << (8 * (stored.offset % 4));
  }

  hot_.clear();
  spellers_.clear();
  const auto add_speller = [this](const NumberCode::Lengths& lengths) {
    spellers_.emplace_back(book_.number_codes()[spellers_.size()], lengths);
  };
  for (const CodedLeaf& leaf : book_.hot()) {
    hot_.push_back(probe_for(leaf));
    add_speller(book_.leaves()[leaf.index].change_lengths);
    add_speller(book_.leaves()[leaf.index].residual_lengths);
  }
  if (hot_.empty()) add_speller(CodeBook::plain_lengths);
}

bool RowEncoder::covers(std::size_t hot_leaf, const Surprise& surprise, std::int64_t age) const {
  const auto spelt = [&](std::size_t which, std::int64_t number) {
    return spellers_[(2 * hot_leaf) + which].spell(number).length != Speller::too_long;
  };
  return spelt(0, surprise.change) &&
         (!hot_[hot_leaf].moving || age == 1 || spelt(1, surprise.residual));
}

bool RowEncoder::is_wild(const Sighting& base, const Sighting& now, std::int64_t age) const {
  for (std::size_t i = 0; i < hot_.size(); ++i) {
    if (!covers(i, surprise_of<false>(hot_[i], base, now, age), age)) return true;
  }
  return false;
}

void RowEncoder::write_exception(std::size_t exception, BitWriter& out) const {
  const Speller::Bits mark = spellers_[0].mark();
  out.bits(mark.value | (exception << mark.length), mark.length + book_.exception_bits());
}

RowEncoder::Fit RowEncoder::write_delta(const Sighting& base, const CodeBook& book_then,
                                        const Sighting& now, std::int64_t age,
                                        BitWriter& out) const {
  bool surprised = false;
  bool codable = true;
  const auto surprise_in = [&](const CodedLeaf& leaf) {
    const Probe& probe = probes_[leaf.index];
    if (!leaf.moving) return probe.surprise_if_still(base, now);
    const bool had_rate = &book_then == &book_ || book_then.leaves()[leaf.index].moving;
    const Surprise surprise =
        probe.surprise_if_moving(had_rate ? base : Sighting{base.row, base.row}, now, age);
    // One snapshot on, the rate gives the value, unless the row jumped.
    codable &= age > 1 || surprise.residual == 0;
    return surprise;
  };

  for (const CodedLeaf& leaf : book_.cold()) {
    const StoredLeaf& stored = probes_[leaf.index].stored;
    if (!leaf.moving && stored.load(base.row) == stored.load(now.row)) continue;
    const Surprise surprise = surprise_in(leaf);
    if (!surprise.any()) continue;
    surprised = true;
    write_exception(static_cast<std::size_t>(&leaf - book_.cold().data()), out);
    write_by_orders(leaf, surprise, age, out);
  }

  std::array<Surprise, CodeBook::most_hot> surprises;
  bool wild = false;
  for (std::size_t i = 0; i < hot_.size(); ++i) {
    surprises[i] = surprise_in(hot_[i]);
    surprised |= surprises[i].any();
    wild |= !covers(i, surprises[i], age);
  }
  const auto spell = [&](std::size_t speller, std::int64_t number) {
    const Speller::Bits bits = spellers_[speller].spell(number);
    out.bits(bits.value, bits.length);
  };
  if (wild) write_exception(book_.wild_exception(), out);
  if (hot_.empty()) spell(0, 0);
  for (std::size_t i = 0; i < hot_.size(); ++i) {
    if (wild) {
      write_by_orders(hot_[i], surprises[i], age, out);
      continue;
    }
    spell(2 * i, surprises[i].change);
    if (hot_[i].moving && age > 1) spell((2 * i) + 1, surprises[i].residual);
  }

  if (!codable) return Fit::needs_whole;
  return surprised ? Fit::coded : Fit::foreseen;
}

void RowEncoder::write_escape(const std::int32_t* state, BitWriter& out) const {
  write_exception(book_.whole_exception(), out);
  RowCode{*section_, book_}.write_whole(state, out);
}

void RowEncoder::load(const Sighting& seen, std::int32_t* state) const {
  const std::size_t count = probes_.size();
  for (std::size_t i = 0; i < count; ++i) {
    state[i] = probes_[i].value(seen.row);
    state[count + i] = 0;
  }
  for (const std::uint32_t i : book_.moving()) state[count + i] = probes_[i].rate(seen);
}

}  // namespace tandem::detail
