#include <tandem/replica/server/snapshot_writer.hpp>

#include <algorithm>
#include <utility>

namespace tandem::detail {
namespace {

/// Upper bounds on the tokens, counts and gaps around one item; on what closes a datagram; and on
/// a run's start with a code book.
constexpr std::size_t item_overhead_bits = 240;
constexpr std::size_t closing_bits = 96;
constexpr std::size_t run_start_bits = 24;
constexpr std::size_t book_bits_per_leaf = 14;

/// Foreseen rows in a row are cheaper counted than coded once their codes add up to this.
constexpr std::size_t worthwhile_streak_bits = 24;
/// Fewer rows than this do not repay a sparse token.
constexpr std::size_t shortest_sparse_run = 16;

}  // namespace

SnapshotWriter::SnapshotWriter(const Sections& sections, std::span<CodeCache> codes)
    : sections_(&sections), codes_(codes) {
  constexpr std::size_t usual_parts = 4;
  payloads_.reserve(usual_parts);
  parts_.reserve(usual_parts);
  counted_codes_.reserve(max_datagram_bytes);
}

bool SnapshotWriter::write(const Heading& heading, std::span<const Item> items) {
  heading_ = &heading;
  parts_.clear();
  cursor_ = 0;
  begin_part();
  for (std::size_t i = 0; i < items.size(); ++i) {
    const Item& item = items[i];
    const RowPlace next = i + 1 < items.size() ? items[i + 1].place : sections_->end;
    if (!(item.kind == Item::Kind::update ? write_updates(item, next) : write_other(item)))
      return false;
  }
  if (!skip_to_section(sections_->all.size())) return false;
  end_part();
  return true;
}

std::size_t SnapshotWriter::bits() const {
  std::size_t total = 0;
  for (std::size_t i = 0; i < parts_.size(); ++i) total += payloads_[i].size();
  return total;
}

void SnapshotWriter::begin_part() {
  const std::size_t index = parts_.size();
  if (index == payloads_.size()) payloads_.emplace_back().reserve(max_datagram_bytes);
  parts_.push_back({.begin = cursor_});
  out_ = &payloads_[index];
  out_->clear();
  written_baseline_age_ = -1;
  section_with_book_ = Sections::none;
  checksum_ = 0;

  out_->bits(low_bits(static_cast<std::uint64_t>(heading_->snapshot), snapshot_number_width),
             snapshot_number_width);
  out_->number(index);
  out_->flag(heading_->checked);
  out_->flag(heading_->rebuilding);
  if (index == 0) return heading_->status->write(*sections_, heading_->snapshot, *out_);
  out_->number(section_of(cursor_));
  out_->number(slot_of(cursor_), first_slot_order);
}

void SnapshotWriter::end_part() {
  if (in_run_) end_run(cursor_);
  if (cursor_ != sections_->end) write_run_start(*out_, RunStart::datagram_end);
  if (heading_->checked) out_->bits(checksum_, 32);
  parts_.back().end = cursor_;
}

bool SnapshotWriter::next_part() {
  end_part();
  if (parts_.size() == max_parts) return false;
  begin_part();
  return true;
}

std::size_t SnapshotWriter::room() const {
  const std::size_t used = out_->size() + counted_codes_.size() + item_overhead_bits + closing_bits;
  return Link::max_payload_bits - std::min(used, Link::max_payload_bits);
}

bool SnapshotWriter::skip_to_section(std::size_t section) {
  while (section_of(cursor_) < section) {
    const RowPlace section_end = place_of(section_of(cursor_) + 1);
    if (in_run_) {
      end_run(section_end);
      continue;
    }
    if (room() == 0 && !next_part()) return false;
    write_run_start(*out_, RunStart::empty_to_section_end);
    cursor_ = section_end;
  }
  return true;
}

bool SnapshotWriter::prepare(RowPlace place, std::size_t bits) {
  const std::size_t section = section_of(place);
  if (!skip_to_section(section)) return false;
  if (!in_run_) {
    bits += run_start_bits + (book_bits_per_leaf * sections_->all[section].tunable.size());
  }
  if (bits >= room() && !next_part()) return false;
  if (!in_run_) begin_run();
  return true;
}

void SnapshotWriter::begin_run() {
  in_run_ = true;
  write_run_start(*out_, RunStart::run);
  if (written_baseline_age_ >= 0) out_->flag(baseline_age_ != written_baseline_age_);
  if (baseline_age_ != written_baseline_age_)
    out_->number(static_cast<std::uint64_t>(baseline_age_), 1);
  written_baseline_age_ = baseline_age_;

  const std::size_t section = section_of(cursor_);
  if (section == section_with_book_) return;
  section_with_book_ = section;
  const CodeCache& codes = codes_[section];
  const bool known = heading_->known_books[section] == codes.book_version();
  out_->flag((codes.book_version() & 1) != 0);
  out_->flag(!known);
  if (known) return;
  codes.book().write(codes.section(), *out_);
  parts_.back().books |= std::uint64_t{1} << section;
}

void SnapshotWriter::end_run(RowPlace end) {
  flush_count();
  write_token(*out_, Token::end);
  const bool section_ends = section_of(end) != section_of(cursor_);
  out_->flag(section_ends);
  if (!section_ends) out_->number(end - cursor_, gap_order);
  cursor_ = end;
  in_run_ = false;
}

void SnapshotWriter::count(Token token) {
  if (token != counted_) flush_count();
  counted_ = token;
  ++count_;
}

void SnapshotWriter::flush_count() {
  streak_ = 0;
  streak_bits_ = 0;
  if (count_ > 0) {
    write_token(*out_, counted_);
    if (counted_ == Token::sparse) out_->bits(sparse_order_, sparse_order_width);
    out_->number(std::exchange(count_, 0) - 1, count_order);
    out_->append(counted_codes_);
    counted_codes_.clear();
  }
  if (gap_ > 0) {
    write_token(*out_, Token::foreseen);
    out_->number(std::exchange(gap_, 0) - 1, count_order);
  }
}

bool SnapshotWriter::write_updates(const Item& item, RowPlace next) {
  for (auto rows = heading_->rows.subspan(item.first, item.count); !rows.empty();) {
    const std::size_t section = section_of(rows[0]);
    CodeCache& codes = codes_[section];
    auto part = rows;
    if (section_of(rows.back()) != section) {
      part = {rows.begin(), std::lower_bound(rows.begin(), rows.end(), place_of(section + 1))};
    }

    if (!skip_to_section(section)) return false;
    const bool whole_section = cursor_ == place_of(section) && section_of(next) > section;
    if (!whole_section || !take_section_at_rest(part, item.age)) {
      if (!prepare(rows[0], codes.delta(slot_of(rows[0]), item.age).length())) return false;
      part = part.first(take_updates(part, item.age));
      cursor_ = part.back() + 1;
    }
    if (heading_->checked) {
      for (const RowPlace place : part) checksum_ += codes.checksum(slot_of(place));
    }
    rows = rows.subspan(part.size());
  }
  return true;
}

bool SnapshotWriter::take_section_at_rest(std::span<const RowPlace> rows, std::int32_t age) {
  if (in_run_ || age != baseline_age_ || age != written_baseline_age_ || room() == 0) return false;
  const std::size_t section = section_of(cursor_);
  const auto at_rest = [&](RowPlace place) {
    return codes_[section].unchanged(slot_of(place), age);
  };
  if (!std::ranges::all_of(rows, at_rest)) return false;
  write_run_start(*out_, RunStart::at_rest_to_section_end);
  cursor_ = place_of(section + 1);
  return true;
}

std::size_t SnapshotWriter::take_updates(std::span<const RowPlace> rows, std::int32_t age) {
  const std::optional<unsigned> order = codes_[section_of(rows[0])].sparse_order();
  if (order && rows.size() >= shortest_sparse_run) return take_sparse(rows, age, *order);
  const std::size_t foreseen = take_foreseen(rows, age);
  return foreseen > 0 ? foreseen : take_coded(rows, age);
}

std::size_t SnapshotWriter::take_sparse(std::span<const RowPlace> rows, std::int32_t age,
                                        unsigned order) {
  CodeCache& codes = codes_[section_of(rows[0])];
  // The room that `prepare` saw, before a waiting token takes some of the overhead.
  const std::size_t most = room();
  flush_count();
  counted_ = Token::sparse;
  sparse_order_ = order;

  const Code* made = codes.deltas_made(age);
  std::size_t taken = 0;
  std::size_t counted = 0;  // The rows up to the last difference.
  for (; taken < rows.size(); ++taken) {
    Code code = made[slot_of(rows[taken])];
    if (code.foreseen()) [[likely]]
      continue;
    if (!code) code = codes.delta(slot_of(rows[taken]), age);
    if (code.foreseen()) continue;
    if (counted_codes_.size() + code.length() > most) break;
    counted_codes_.number(taken - counted, order);
    codes.append(code, counted_codes_);
    ++count_;
    counted = taken + 1;
  }
  gap_ = static_cast<std::uint32_t>(taken - counted);
  return taken;
}

std::size_t SnapshotWriter::take_foreseen(std::span<const RowPlace> rows, std::int32_t age) {
  if (counted_ != Token::foreseen || count_ == 0) return 0;
  CodeCache& codes = codes_[section_of(rows[0])];
  std::uint32_t taken = 0;
  while (taken < rows.size() && codes.delta(slot_of(rows[taken]), age).foreseen()) ++taken;
  count_ += taken;
  return taken;
}

std::size_t SnapshotWriter::take_coded(std::span<const RowPlace> rows, std::int32_t age) {
  CodeCache& codes = codes_[section_of(rows[0])];
  std::size_t left = room();
  if (counted_ != Token::coded) flush_count();
  counted_ = Token::coded;

  // This is the loop that a crowded room spends its time in.
  std::uint32_t taken = 0;
  std::uint32_t streak = streak_;
  std::uint32_t streak_bits = streak_bits_;
  const Code* made = codes.deltas_made(age);
  for (BitWriter::Burst out{counted_codes_, left};
       taken < rows.size() && streak_bits < worthwhile_streak_bits; ++taken) {
    Code code = made[slot_of(rows[taken])];
    if (!code) [[unlikely]]
      code = codes.delta(slot_of(rows[taken]), age);
    if (code.length() > left) break;
    left -= code.length();
    codes.append(code, out);
    const std::uint32_t keep = 0U - static_cast<std::uint32_t>(code.foreseen());
    streak_bits = (streak_bits + code.length()) & keep;
    streak = (streak + 1) & keep;
  }
  count_ += taken;
  streak_ = streak;
  streak_bits_ = streak_bits;

  if (streak_bits >= worthwhile_streak_bits) {
    counted_codes_.truncate(counted_codes_.size() - streak_bits);
    count_ -= streak;
    flush_count();
    counted_ = Token::foreseen;
    count_ = streak;
  }
  return taken;
}

bool SnapshotWriter::write_other(const Item& item) {
  if (item.kind == Item::Kind::withheld) return true;
  if (item.kind == Item::Kind::baseline) {
    if (!skip_to_section(section_of(item.place))) return false;
    // The stretch up to here has no rows under the old baseline, but may have under the new one.
    if (cursor_ < item.place && !prepare(item.place, 0)) return false;
    if (in_run_) end_run(item.place);
    baseline_age_ = item.age;
    return true;
  }

  CodeCache& codes = codes_[section_of(item.place)];
  const Slot slot = slot_of(item.place);
  const Ledger::Row& row = codes.ledger().row(slot);
  Code code;
  if (item.kind == Item::Kind::entered) code = codes.whole(slot);
  if (item.kind == Item::Kind::destroyed) code = codes.last_words(slot, item.age);
  if (item.kind == Item::Kind::fleeting) code = codes.last_words(slot, 0);
  if (!prepare(item.place, code.length())) return false;

  if (item.kind == Item::Kind::held) {
    count(Token::held);
    checksum_ += checksum_of_held(row.head.id);
  } else {
    flush_count();
    const bool is_new = item.kind == Item::Kind::entered || item.kind == Item::Kind::fleeting;
    const bool is_gone = item.kind == Item::Kind::destroyed || item.kind == Item::Kind::fleeting;
    if (is_gone) {
      write_token(*out_, is_new ? Token::fleeting : Token::destroyed);
      const Tick ago = sections_->tick_of(heading_->snapshot) - row.destroyed;
      out_->number(static_cast<std::uint64_t>(ago), ticks_ago_order);
    } else {
      write_token(*out_, is_new ? Token::entered : Token::left);
    }
    if (is_new) {
      const SnapshotNumber age = baseline_age_ > 0 ? baseline_age_ : sections_->oldest_baseline;
      out_->number(item.place - cursor_, gap_order);
      out_->flag(row.born > std::max(heading_->snapshot - age, heading_->first_snapshot));
      if (heading_->checked && !is_gone) checksum_ += codes.checksum(slot);
    }
    codes.append(code, *out_);
  }
  cursor_ = item.place + 1;
  return true;
}

}  // namespace tandem::detail
