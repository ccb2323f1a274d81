#include <tandem/replica/server/code_cache.hpp>

#include <algorithm>

namespace tandem::detail {
namespace {

constexpr std::size_t rows_that_fit_a_cache = 1024;
constexpr std::size_t usual_stored_bytes_per_row = 8;
constexpr std::size_t most_spare_lists = 4;

}  // namespace

void CodeCache::begin(const Sections& sections, const BookKeeper& books, SnapshotNumber snapshot,
                      std::size_t viewers) {
  sections_ = &sections;
  books_ = &books;
  encoder_ = &books.encoder();
  ledger_ = &books.ledger();
  snapshot_ = snapshot;
  crowded_ = books.rows_per_viewer() * static_cast<float>(viewers) >=
             static_cast<float>(2 * ledger_->size());
  // A stall gives every viewer a baseline of another age, which should not cost memory for good.
  if (lists_.size() > lists_used_ + most_spare_lists) lists_.pop_back();
  lists_used_ = 0;
  last_age_ = no_age;
  rest_codes_ = {};
  store_.clear();
  store_.reserve(ledger_->capacity() * usual_stored_bytes_per_row);
}

CodeCache::List& CodeCache::list_for(std::int64_t age) {
  for (std::size_t i = 0; i < lists_used_; ++i) {
    if (lists_[i].age == age) return lists_[i];
  }
  if (lists_used_ == lists_.size()) lists_.emplace_back();
  List& list = lists_[lists_used_++];
  list.age = age;
  list.demand = 0;
  list.codes.assign(ledger_->capacity(), Code{});
  return list;
}

const Code* CodeCache::deltas_made(std::int64_t age) {
  if (age == last_age_) return last_codes_;
  // Nothing is ever made under this age: whether a very old row is foreseen depends on the viewer.
  return list_for(age > sections_->oldest_baseline ? sections_->oldest_baseline + 2 : age)
      .codes.data();
}

Code CodeCache::find_delta(Slot slot, std::int64_t age) {
  const bool kept = age <= sections_->oldest_baseline;
  // What has stood still since then is as it was two snapshots ago; the rest is sent whole.
  if (!kept) age = ledger_->unchanged(slot, age) ? 2 : sections_->oldest_baseline + 1;
  List& list = list_for(age);
  Code* codes = list.codes.data();
  if (kept) {
    last_age_ = age;
    last_codes_ = codes;
  }
  if (codes[slot]) return codes[slot];
  codes[slot] = make_delta(slot, snapshot_ - age, snapshot_);
  // Viewers who want this many will want most. Going through memory in order is far quicker.
  const std::size_t many =
      crowded_ && age == 1 ? 1 : std::max(ledger_->capacity() / 8, rows_that_fit_a_cache);
  if (kept && ++list.demand == many) make_all(age, codes);
  return codes[slot];
}

void CodeCache::make_all(std::int64_t age, Code* codes) {
  const SnapshotNumber base = snapshot_ - age;
  const Ledger::Moment then = ledger_->moment(base);
  const Ledger::Moment now = ledger_->moment(snapshot_);
  const bool same_book = base >= books_->since();
  const auto make = [&, encoder = encoder_, ledger = ledger_](Slot slot) {
    // A row that goes on from the snapshot before was in it.
    const bool in_base = (age == 1 && now.continues(slot)) || ledger->row(slot).born <= base;
    if (!in_base || codes[slot]) return;
    if (same_book && !ledger->unchanged(slot, age)) [[likely]] {
      const Code usual = encoder->usual_delta(then.sighting(slot), now.sighting(slot), age);
      codes[slot] = usual ? usual : make_unusual_delta(slot, base, snapshot_);
    } else {
      codes[slot] = make_delta(slot, base, snapshot_);
    }
  };
  for (const SlotSet* rows : {&ledger_->ranged_rows(), &ledger_->public_rows()})
    rows->for_each(make);
}

Code CodeCache::whole(Slot slot) {
  Code& code = list_for(for_wholes).codes[slot];
  if (!code) code = make_whole(slot, snapshot_);
  return code;
}

Code CodeCache::last_words(Slot slot, std::int64_t age) {
  const SnapshotNumber last = sections_->snapshot_after(ledger_->row(slot).destroyed);
  return age == 0 ? make_whole(slot, last) : make_delta(slot, snapshot_ - age, last);
}

Code CodeCache::make_delta(Slot slot, SnapshotNumber base, SnapshotNumber target) {
  const std::int64_t age = target - base;
  const bool base_kept = snapshot_ - base <= sections_->oldest_baseline;
  if (base_kept && ledger_->unchanged(slot, snapshot_ - base)) {
    Code& rest = rest_codes_[age > 1 ? 1 : 0];
    if (rest) return rest;
    const std::byte* row = ledger_->moment(target).sighting(slot).row;
    const std::size_t start = store_.size();
    encoder_->write_delta({row, row}, encoder_->book(), {row, row}, age, store_);
    return rest = keep(start, true);
  }
  if (base_kept && base >= books_->since()) {
    const Code usual = encoder_->usual_delta(ledger_->moment(base).sighting(slot),
                                             ledger_->moment(target).sighting(slot), age);
    if (usual) return usual;
  }
  return make_unusual_delta(slot, base, target);
}

Code CodeCache::make_unusual_delta(Slot slot, SnapshotNumber base, SnapshotNumber target) {
  const std::size_t start = store_.size();
  if (snapshot_ - base <= sections_->oldest_baseline) {
    const RowEncoder::Fit fit =
        encoder_->write_delta(ledger_->moment(base).sighting(slot), books_->book_at(base),
                              ledger_->moment(target).sighting(slot), target - base, store_);
    if (fit != RowEncoder::Fit::needs_whole && store_.size() - start <= max_snapshot_row_bits)
      return keep(start, fit == RowEncoder::Fit::foreseen);
    store_.truncate(start);
  }
  encoder_->write_escape(load(slot, target), store_);
  return keep(start, false);
}

Code CodeCache::make_whole(Slot slot, SnapshotNumber target) {
  const std::size_t start = store_.size();
  const RowCode code{section(), encoder_->book()};
  const std::int32_t* state = load(slot, target);
  code.write_whole(state, store_);
  code.write_id(ledger_->row(slot).head.id, state, sections_->tick_of(snapshot_), store_);
  return keep(start, false);
}

Code CodeCache::keep(std::size_t first_bit, bool foreseen) {
  const std::size_t length = store_.size() - first_bit;
  if (length > Code::inline_bits) return {first_bit, length, foreseen};
  const Code code{store_.peek(first_bit, static_cast<unsigned>(length)), length, foreseen};
  store_.truncate(first_bit);
  return code;
}

std::uint32_t CodeCache::checksum(std::span<const RowPlace> rows) {
  Code* known = list_for(for_checksums).codes.data();
  std::uint32_t sum = 0;
  for (const RowPlace place : rows) {
    const Slot slot = slot_of(place);
    if (!known[slot]) {
      const Id id = ledger_->row(slot).head.id;
      known[slot] = {checksum_of_row(section(), id, load(slot, snapshot_)), 32, false};
    }
    sum += static_cast<std::uint32_t>(known[slot].payload());
  }
  return sum;
}

const std::int32_t* CodeCache::load(Slot slot, SnapshotNumber snapshot) {
  state_.resize(std::max(state_.size(), 2 * encoder_->probes().size()));
  encoder_->load(ledger_->moment(snapshot).sighting(slot), state_.data());
  return state_.data();
}

}  // namespace tandem::detail
