#include <tandem/replica/server/code_cache.hpp>

#include <algorithm>
#include <utility>

#include <tandem/replica/wire/tokens.hpp>

namespace tandem::detail {
namespace {

/// Between two reviews, the learner sees at least this many of the codes that are made.
constexpr std::size_t codes_sampled = 400;
/// Short of these, a bit for each foreseen row is cheaper than counting them.
constexpr std::size_t fewest_sparse_rows = 128;
constexpr std::size_t least_sparse_spacing = 5;
constexpr std::size_t rows_that_fit_a_cache = 1024;

}  // namespace

CodeCache::CodeCache(const Sections& sections, const Section& section, const Ledger& ledger,
                     const CodeBook& first_book, std::span<std::int32_t> scratch)
    : sections_(&sections),
      section_(&section),
      ledger_(&ledger),
      book_(&first_book),
      learner_(section),
      base_(scratch.first(2 * section.leaves.size())),
      state_(scratch.last(2 * section.leaves.size())) {}

void CodeCache::prepare_for_play() {
  while (books_.size() < 2) books_.emplace_back(*section_);
}

void CodeCache::begin(SnapshotNumber snapshot) {
  snapshot_ = snapshot;
  ages_.clear();
  demand_.clear();
  last_age_ = -1;
  store_.clear();
  rest_codes_ = {};
  store_.reserve(ledger_->capacity() * 8);

  const std::size_t spacing = deltas_ / (deltas_ - foreseen_deltas_ + 1);
  sparse_order_.reset();
  if (deltas_ >= fewest_sparse_rows && spacing >= least_sparse_spacing)
    sparse_order_ = std::min(bits_for(spacing) - 1, (1U << sparse_order_width) - 1);
  deltas_since_review_ += std::exchange(deltas_, 0);
  foreseen_deltas_ = 0;

  // Reviews are further apart than the oldest baseline, so two books are all that is ever needed.
  if (snapshot < next_review_ || books_.empty()) return;
  next_review_ = snapshot + sections_->oldest_baseline + 2;
  sample_mask_ = (1U << bits_for(std::exchange(deltas_since_review_, 0) / (2 * codes_sampled))) - 1;
  CodeBook& next = books_[static_cast<std::size_t>((version_ + 1) & 1)];
  if (learner_.improve(book(), next)) {
    book_ = &next;
    ++version_;
    book_since_ = snapshot;
  }
}

std::size_t CodeCache::list_for(std::int64_t age) {
  const auto index =
      static_cast<std::size_t>(std::find(ages_.begin(), ages_.end(), age) - ages_.begin());
  if (index == ages_.size()) {
    ages_.push_back(age);
    demand_.push_back(0);
    if (index == lists_.size()) lists_.emplace_back();
    lists_[index].assign(ledger_->capacity(), Code{});
  }
  return index;
}

const Code* CodeCache::deltas_made(std::int64_t age) {
  // Nothing is ever made under this age: whether a very old row is foreseen depends on the viewer.
  if (age > sections_->oldest_baseline) age = sections_->oldest_baseline + 2;
  return lists_[list_for(age)].data();
}

Code CodeCache::find_delta(Slot slot, std::int64_t age) {
  const bool kept = age <= sections_->oldest_baseline;
  // What has stood still since then is as it was two snapshots ago; the rest is sent whole.
  if (!kept) age = unchanged(slot, age) ? 2 : sections_->oldest_baseline + 1;
  const std::size_t list = list_for(age);
  Code* codes = lists_[list].data();
  if (kept) {
    last_age_ = age;
    last_codes_ = codes;
  }
  if (codes[slot]) return codes[slot];
  codes[slot] = make_delta(slot, snapshot_ - age, snapshot_);
  if (kept && ++demand_[list] == std::max(ledger_->capacity() / 8, rows_that_fit_a_cache))
    make_all(age, codes);
  return codes[slot];
}

void CodeCache::make_all(std::int64_t age, Code* codes) {
  // Viewers who wanted this many will want most. Going through memory in order is far quicker.
  for (const SlotSet* rows : {&ledger_->ranged_rows(), &ledger_->public_rows()}) {
    rows->for_each([&](Slot slot) {
      if (codes[slot] || ledger_->row(slot).born > snapshot_ - age) return;
      codes[slot] = make_delta(slot, snapshot_ - age, snapshot_);
    });
  }
}

Code CodeCache::whole(Slot slot) {
  Code& code = lists_[list_for(0)][slot];
  if (!code) code = make_whole(slot, snapshot_);
  return code;
}

Code CodeCache::last_words(Slot slot, std::int64_t age) {
  const SnapshotNumber last = sections_->snapshot_after(ledger_->row(slot).destroyed);
  return age == 0 ? make_whole(slot, last) : make_delta(slot, snapshot_ - age, last);
}

Code CodeCache::make_delta(Slot slot, SnapshotNumber base, SnapshotNumber target) {
  const std::size_t start = store_.size();
  const RowCode code{*section_, book()};
  const bool base_kept = snapshot_ - base <= sections_->oldest_baseline;
  ++deltas_;
  const bool sampled =
      !books_.empty() && ((slot + static_cast<std::uint32_t>(snapshot_)) & sample_mask_) == 0;
  if (base_kept && unchanged(slot, snapshot_ - base)) {
    if (sampled) learner_.observe_rest(target - base);
    Code& rest = rest_codes_[target - base > 1 ? 1 : 0];
    if (rest) {
      ++foreseen_deltas_;
      return rest;
    }
    code.write_rest(target - base, store_);
    return rest = keep(start, true);
  }
  if (base_kept && sampled && ledger_->values_before(slot, base) != nullptr &&
      ledger_->values_before(slot, target) != nullptr) {
    load(slot, base, section_->tunable, base_.data());
    load(slot, target, section_->tunable, state_.data());
    learner_.observe(base_.data(), state_.data(), target - base);
  }

  load(slot, target, book().moving(), state_.data());
  if (base_kept) {
    const CodeBook& book_then =
        base < book_since_ ? books_[static_cast<std::size_t>((version_ - 1) & 1)] : book();
    load(slot, base, book_then.moving(), base_.data());
    const RowCode::Fit fit = code.write_delta(base_.data(), state_.data(), target - base, store_);
    if (fit != RowCode::Fit::needs_whole && store_.size() - start <= max_snapshot_row_bits) {
      return keep(start, fit == RowCode::Fit::foreseen);
    }
    store_.truncate(start);
  }
  code.write_escape(state_.data(), store_);
  return keep(start, false);
}

Code CodeCache::make_whole(Slot slot, SnapshotNumber target) {
  const std::size_t start = store_.size();
  const RowCode code{*section_, book()};
  load(slot, target, book().moving(), state_.data());
  if (!books_.empty()) learner_.observe_whole(1 / static_cast<float>(sample_mask_ + 1));
  code.write_whole(state_.data(), store_);
  code.write_id(ledger_->row(slot).head.id, state_.data(), sections_->tick_of(snapshot_), store_);
  return keep(start, false);
}

Code CodeCache::keep(std::size_t first_bit, bool foreseen) {
  foreseen_deltas_ += foreseen ? 1 : 0;
  const std::size_t length = store_.size() - first_bit;
  if (length > Code::inline_bits) return {first_bit, length, foreseen};
  const Code code{store_.peek(first_bit, static_cast<unsigned>(length)), length, foreseen};
  store_.truncate(first_bit);
  return code;
}

std::uint32_t CodeCache::checksum(Slot slot) {
  if (slot >= checksums_.size()) checksums_.resize(ledger_->capacity());
  Checksum& known = checksums_[slot];
  if (known.as_of != snapshot_ && !unchanged(slot, snapshot_ - known.as_of)) {
    load(slot, snapshot_, book().moving(), state_.data());
    known = {snapshot_, checksum_of_row(*section_, ledger_->row(slot).head.id, state_.data())};
  }
  return known.value;
}

void CodeCache::load(Slot slot, SnapshotNumber snapshot, const std::vector<std::uint32_t>& moving,
                     std::int32_t* state) const {
  const Leaves leaves = section_->leaves;
  const std::int32_t* values = ledger_->values(slot, snapshot);
  const std::size_t count = leaves.size();
  copy_values(values, count, state);
  if (section_->coarse) {
    for (std::size_t i = 0; i < count; ++i) state[i] = to_draw_grid(leaves[i], values[i]);
  }
  const std::int32_t* before = ledger_->values_before(slot, snapshot);
  if (before == nullptr) return;
  for (const std::uint32_t i : moving) {
    state[count + i] = rate_between(leaves[i], to_draw_grid(leaves[i], before[i]), state[i]);
  }
}

}  // namespace tandem::detail
