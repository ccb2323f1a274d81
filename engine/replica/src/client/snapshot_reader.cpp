#include <tandem/replica/client/snapshot_reader.hpp>

#include <algorithm>
#include <utility>

#include <tandem/replica/wire/tokens.hpp>

namespace tandem::detail {

SnapshotReader::SnapshotReader(const Sections& sections, SnapshotNumber near)
    : sections_(&sections),
      newest_(near),
      progress_(static_cast<std::size_t>(sections.oldest_baseline) + 1),
      books_(sections.all.size()) {}

SnapshotReader::Result SnapshotReader::read(BitReader& in) {
  if (!reading_ && spare_.empty()) reading_ = std::make_unique<DecodedPart>();
  if (!reading_) {
    reading_ = std::move(spare_.back());
    spare_.pop_back();
  }
  const bool usable = read_heading(in) && read_runs(in);
  if (!in.ok()) return Result::malformed;
  if (!usable) return Result::unusable;
  const bool matches = !reading_->checked || in.bits(32) == checksum();
  if (!in.finished()) return Result::malformed;
  if (!matches) return Result::mismatch;
  keep();
  return Result::decoded;
}

bool SnapshotReader::read_heading(BitReader& in) {
  DecodedPart& part = *reading_;
  part.snapshot = widen(in.bits(snapshot_number_width), snapshot_number_width, newest_);
  part.index = static_cast<std::size_t>(in.number_up_to(max_parts - 1));
  part.checked = in.flag();
  part.rebuilding = in.flag();
  if (part.snapshot < 0 || part.snapshot <= newest_ - sections_->oldest_baseline) return false;
  part.begin = 0;
  if (part.index == 0) {
    part.status = SnapshotStatus::read(*sections_, part.snapshot, in);
  } else {
    const auto section = static_cast<std::size_t>(in.number_up_to(sections_->all.size()));
    part.begin =
        place_of(section, static_cast<Slot>(in.number_up_to(max_slots - 1, first_slot_order)));
    if (part.begin >= sections_->end) in.fail();
  }
  const Progress& progress = progress_[ring_index(part.snapshot)];
  return in.ok() &&
         (progress.snapshot != part.snapshot || ((progress.parts >> part.index) & 1) == 0);
}

bool SnapshotReader::read_runs(BitReader& in) {
  DecodedPart& part = *reading_;
  part.rows.clear();
  part.destroyed.clear();
  states_used_ = 0;
  cursor_ = part.begin;
  std::optional<SnapshotNumber> age;
  std::size_t section_with_book = Sections::none;
  std::optional<CodeBook>* book = nullptr;

  while (cursor_ < sections_->end && in.ok()) {
    const RunStart start = read_run_start(in);
    const std::size_t index = section_of(cursor_);
    if (start == RunStart::datagram_end) break;
    if (start == RunStart::empty_to_section_end) {
      cursor_ = place_of(index + 1);
      continue;
    }
    if (start == RunStart::at_rest_to_section_end) {
      if (age.value_or(0) == 0) in.fail();
      if (!in.ok() || !carry_over_section(part.snapshot - *age)) return false;
      continue;
    }
    if (!age || in.flag()) {
      age = static_cast<SnapshotNumber>(
          in.number_up_to(static_cast<std::uint64_t>(sections_->oldest_baseline), 1));
    }

    const Section& section = sections_->all[index];
    if (std::exchange(section_with_book, index) != index) {
      book = &books_[index][in.flag() ? 1 : 0];
      if (in.flag()) book->emplace(section).read(in);
    }
    if (!book->has_value()) return false;
    state_size_ = 2 * section.leaves.size();
    seek_base(*age > 0 ? part.snapshot - *age : no_snapshot);
    if (!read_run(in, RowCode{section, **book})) return false;
  }
  part.end = cursor_;
  return true;
}

bool SnapshotReader::read_run(BitReader& in, const RowCode& code) {
  const RowPlace section_end = place_of(section_of(cursor_) + 1);
  while (in.ok()) {
    const Token token = read_token(in);
    switch (token) {
      case Token::coded:
      case Token::foreseen:
      case Token::held:
        for (auto count = in.number_up_to(max_slots, count_order) + 1; count > 0 && in.ok();
             --count) {
          const bool found =
              token == Token::held ? hold_row() : read_known_row(in, code, token == Token::coded);
          if (!found) return false;
        }
        break;
      case Token::sparse:
        if (!read_sparse_rows(in, code)) return false;
        break;
      case Token::entered: read_new_row(in, code, std::nullopt); break;
      case Token::fleeting: read_new_row(in, code, read_death_tick(in)); break;
      case Token::left:
        if (next_base().row == nullptr) return false;
        break;
      case Token::destroyed:
        if (!read_destroyed_row(in, code)) return false;
        break;
      case Token::end:
        cursor_ = in.flag() ? section_end
                            : cursor_ + static_cast<RowPlace>(
                                            in.number_up_to(section_end - cursor_ - 1, gap_order));
        return true;
    }
  }
  return false;
}

bool SnapshotReader::carry_over_section(SnapshotNumber baseline) {
  const std::size_t section = section_of(cursor_);
  const std::size_t leaves = sections_->all[section].leaves.size();
  const std::size_t rows_before = reading_->rows.size();
  state_size_ = 2 * leaves;
  seek_base(baseline);
  for (Base base = next_base(); base.row != nullptr; base = next_base()) {
    carry_over(*base.row).as_of = reading_->snapshot;
    std::fill_n(std::copy_n(base.state, leaves, new_state()), leaves, 0);
  }
  cursor_ = place_of(section + 1);
  return reading_->rows.size() > rows_before && base_end_ >= cursor_;
}

void SnapshotReader::seek_base(SnapshotNumber snapshot) {
  base_snapshot_ = snapshot;
  const auto part = std::find_if(parts_.begin(), parts_.end(), [&](const auto& kept) {
    return kept->snapshot == snapshot && kept->end > cursor_;
  });
  next_base_part_ = static_cast<std::size_t>(part - parts_.begin());
  base_end_ = cursor_;
  base_rows_ = {};
}

bool SnapshotReader::open_base_part() {
  if (next_base_part_ == parts_.size()) return false;
  const DecodedPart& part = *parts_[next_base_part_];
  // The server may have counted on a part that did not come.
  if (part.snapshot != base_snapshot_ || part.begin > base_end_) return false;
  ++next_base_part_;
  base_rows_ = {std::ranges::lower_bound(part.rows, base_end_, {}, &DecodedPart::Row::place),
                part.rows.end()};
  base_states_ = part.states.data();
  base_end_ = part.end;
  return true;
}

inline SnapshotReader::Base SnapshotReader::next_base() {
  while (base_rows_.empty()) {
    if (!open_base_part()) return {};
  }
  const DecodedPart::Row& row = base_rows_.front();
  base_rows_ = base_rows_.subspan(1);
  if (row.place < cursor_ || section_of(row.place) != section_of(cursor_)) return {};
  cursor_ = row.place + 1;
  return {&row, base_states_ + row.state};
}

inline std::int32_t* SnapshotReader::new_state() {
  std::vector<std::int32_t>& states = reading_->states;
  const auto end = states_used_ + static_cast<std::uint32_t>(state_size_);
  if (states.size() < end) [[unlikely]]
    states.resize(std::size_t{end} * 2);
  return &states[std::exchange(states_used_, end)];
}

inline DecodedPart::Row& SnapshotReader::carry_over(const DecodedPart::Row& base) {
  DecodedPart::Row& row = reading_->rows.emplace_back(base);
  row.state = states_used_;
  row.spawned = false;
  return row;
}

bool SnapshotReader::read_known_row(BitReader& in, const RowCode& code, bool coded) {
  const Base base = next_base();
  if (base.row == nullptr) return false;
  const SnapshotNumber age = std::min(reading_->snapshot - base.row->as_of, greatest_age);
  carry_over(*base.row).as_of = reading_->snapshot;
  if (coded) {
    code.read_delta(in, base.state, age, new_state());
  } else {
    code.foresee(base.state, age, new_state());
  }
  return true;
}

bool SnapshotReader::read_sparse_rows(BitReader& in, const RowCode& code) {
  const auto order = static_cast<unsigned>(in.bits(sparse_order_width));
  for (auto count = in.number_up_to(max_slots, count_order) + 1; count > 0 && in.ok(); --count) {
    for (auto foreseen = in.number_up_to(max_slots, order); foreseen > 0; --foreseen) {
      if (!read_known_row(in, code, false)) return false;
    }
    if (!read_known_row(in, code, true)) return false;
  }
  return true;
}

bool SnapshotReader::hold_row() {
  const Base base = next_base();
  if (base.row == nullptr) return false;
  carry_over(*base.row);
  std::copy_n(base.state, state_size_, new_state());
  return true;
}

Tick SnapshotReader::read_death_tick(BitReader& in) const {
  const Tick now = sections_->tick_of(reading_->snapshot);
  const Tick furthest = std::min(sections_->tick_of(sections_->oldest_baseline), now);
  return now -
         static_cast<Tick>(in.number_up_to(static_cast<std::uint64_t>(furthest), ticks_ago_order));
}

bool SnapshotReader::read_destroyed_row(BitReader& in, const RowCode& code) {
  const Base base = next_base();
  if (base.row == nullptr) return false;
  const Tick tick = read_death_tick(in);
  const SnapshotNumber last = sections_->snapshot_after(tick);
  reading_->destroyed.push_back({{base.row->place, states_used_, base.row->id, last}, tick});
  code.read_delta(in, base.state,
                  std::clamp<SnapshotNumber>(last - base.row->as_of, 1, greatest_age), new_state());
  return true;
}

void SnapshotReader::read_new_row(BitReader& in, const RowCode& code,
                                  std::optional<Tick> destroyed) {
  const std::uint64_t slot = slot_of(cursor_) + in.number_up_to(max_slots, gap_order);
  if (slot >= max_slots - 1) in.fail();
  if (!in.ok()) return;
  DecodedPart::Row row{
      .place = place_of(section_of(cursor_), static_cast<Slot>(slot)),
      .state = states_used_,
      .as_of = destroyed ? sections_->snapshot_after(*destroyed) : reading_->snapshot,
      .spawned = in.flag()};
  cursor_ = row.place + 1;
  std::int32_t* state = new_state();
  code.read_whole(in, state);
  row.id = code.read_id(in, state, sections_->tick_of(reading_->snapshot));
  if (destroyed) {
    reading_->destroyed.push_back({row, *destroyed});
  } else {
    reading_->rows.push_back(row);
  }
}

std::uint32_t SnapshotReader::checksum() const {
  std::uint32_t sum = 0;
  for (const DecodedPart::Row& row : reading_->rows) {
    sum += row.as_of == reading_->snapshot ? checksum_of_row(sections_->all[section_of(row.place)],
                                                             row.id, &reading_->states[row.state])
                                           : checksum_of_held(row.id);
  }
  return sum;
}

void SnapshotReader::keep() {
  const DecodedPart& part = *reading_;
  latest_ = &part;
  newest_ = std::max(newest_, part.snapshot);

  Progress& progress = progress_[ring_index(part.snapshot)];
  if (progress.snapshot != part.snapshot) progress = {.snapshot = part.snapshot};
  progress.parts |= 1U << part.index;
  progress.rows += part.rows.size();
  if (part.index == 0) progress.status = part.status;
  if (part.end >= sections_->first_drawn) {
    progress.last_exact_part = std::min(progress.last_exact_part, part.index);
  }
  if (part.end == sections_->end) progress.last_part = part.index;

  // An earlier snapshot may still be on its way, but is of no use once this one is complete.
  if (progress.complete())
    oldest_needed_ = std::max(oldest_needed_, part.snapshot - progress.status.oldest_age);
  oldest_needed_ = std::max(oldest_needed_, newest_ - sections_->oldest_baseline);
  auto kept = parts_.begin();
  for (; kept != parts_.end() && (*kept)->snapshot < oldest_needed_; ++kept) {
    spare_.push_back(std::move(*kept));
  }
  parts_.erase(parts_.begin(), kept);

  const auto after = std::find_if(parts_.begin(), parts_.end(), [&part](const auto& other) {
    return std::pair{other->snapshot, other->index} > std::pair{part.snapshot, part.index};
  });
  parts_.insert(after, std::move(reading_));
}

}  // namespace tandem::detail
