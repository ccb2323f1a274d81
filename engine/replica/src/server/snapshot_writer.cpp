#include <tandem/replica/server/snapshot_writer.hpp>

#include <algorithm>
#include <utility>

namespace tandem::detail {
namespace {

/// Upper bounds on the tokens, counts and gaps around one item; on what closes a datagram; and on
/// a run's start, without its code book.
constexpr std::size_t item_overhead_bits = 240;
constexpr std::size_t closing_bits = 96;
constexpr std::size_t run_start_bits = 24;

/// About what a token and its count take.
constexpr std::size_t token_bits = 10;

/// The order of numbers that suits the gaps between so many surprising rows.
unsigned order_for_gaps(std::size_t foreseen, std::size_t surprising) {
  return std::min(bits_for((foreseen / surprising) + 1) - 1, (1U << sparse_order_width) - 1);
}

}  // namespace

SnapshotWriter::SnapshotWriter() {
  constexpr std::size_t usual_parts = 4;
  payloads_.reserve(usual_parts);
  parts_.reserve(usual_parts);
  counted_codes_.reserve(max_datagram_bytes);
}

bool SnapshotWriter::write(const Heading& heading, std::span<const Item> items) {
  heading_ = &heading;
  sections_ = heading.sections;
  codes_ = heading.codes;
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
  parts_.push_back({.snapshot = heading_->snapshot, .begin = cursor_});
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
    const BookKeeper& books = codes_[section].books();
    const bool known = heading_->known_books[section] == books.version();
    bits += run_start_bits + (known ? 0 : books.encoder().book_bits().size());
  }
  if (bits >= room() && !next_part()) return false;
  if (!in_run_) begin_run();
  return true;
}

void SnapshotWriter::begin_run() {
  in_run_ = true;
  sparse_ = false;
  write_run_start(*out_, RunStart::run);
  if (written_baseline_age_ >= 0) out_->flag(baseline_age_ != written_baseline_age_);
  if (baseline_age_ != written_baseline_age_)
    out_->number(static_cast<std::uint64_t>(baseline_age_), 1);
  written_baseline_age_ = baseline_age_;

  const std::size_t section = section_of(cursor_);
  if (section == section_with_book_) return;
  section_with_book_ = section;
  const BookKeeper& books = codes_[section].books();
  const bool known = heading_->known_books[section] == books.version();
  out_->flag((books.version() & 1) != 0);
  out_->flag(!known);
  if (known) return;
  out_->append(books.encoder().book_bits());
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
      part = part.first(take_updates(codes, part, item.age));
      cursor_ = part.back() + 1;
    }
    if (heading_->checked) checksum_ += codes.checksum(part);
    rows = rows.subspan(part.size());
  }
  return true;
}

bool SnapshotWriter::take_section_at_rest(std::span<const RowPlace> rows, std::int32_t age) {
  if (in_run_ || age != baseline_age_ || age != written_baseline_age_ || room() == 0) return false;
  const std::size_t section = section_of(cursor_);
  const auto at_rest = [&](RowPlace place) {
    return codes_[section].ledger().unchanged(slot_of(place), age);
  };
  if (!std::ranges::all_of(rows, at_rest)) return false;
  write_run_start(*out_, RunStart::at_rest_to_section_end);
  cursor_ = place_of(section + 1);
  return true;
}

std::size_t SnapshotWriter::take_updates(CodeCache& codes, std::span<const RowPlace> rows,
                                         std::int32_t age) {
  rows = rows.first(std::min(rows.size(), rows_per_choice));
  // The room that `prepare` saw, before a waiting token takes some of the overhead.
  const std::size_t most_bits = room();
  const auto foreseen_bits = [&](const Census& census) -> std::size_t {
    if (census.foreseen == 0) return 0;
    // They all have the same code.
    const auto is_foreseen = [&](RowPlace at) { return codes.delta(slot_of(at), age).foreseen(); };
    return census.foreseen *
           codes.delta(slot_of(*std::ranges::find_if(rows, is_foreseen)), age).length();
  };
  if (sparse_) {
    Census census{.rows = rows.size()};
    for (const RowPlace place : rows)
      census.foreseen += codes.delta(slot_of(place), age).foreseen() ? 1 : 0;
    sparse_ = suits_sparse(census, foreseen_bits(census));
    if (sparse_) return take_sparse(codes, rows, age, most_bits);
  }

  if (counted_ != Token::coded) flush_count();
  counted_ = Token::coded;
  const std::size_t start = counted_codes_.size();
  const Census census = append_codes(codes, rows, age, most_bits);
  sparse_ = 2 * census.foreseen > census.rows && suits_sparse(census, foreseen_bits(census));
  if (!sparse_) {
    count_ += static_cast<std::uint32_t>(census.rows);
    return census.rows;
  }
  counted_codes_.truncate(start);
  return take_sparse(codes, rows, age, most_bits);
}

bool SnapshotWriter::suits_sparse(const Census& census, std::size_t foreseen_bits) const {
  const std::size_t surprising = census.rows - census.foreseen;
  const bool waiting = count_ + gap_ > 0;
  std::size_t bits =
      surprising == 0 ? 1 : surprising * (order_for_gaps(census.foreseen, surprising) + 2);
  if (waiting && counted_ == Token::sparse) return bits < foreseen_bits + token_bits;
  // Its own heading and the count of the rows at its end, and the token that it would cut short.
  bits += (surprising > 0 ? 2 * token_bits : 0) + (waiting ? 2 * token_bits : 0);
  return bits < foreseen_bits;
}

SnapshotWriter::Census SnapshotWriter::append_codes(CodeCache& codes,
                                                    std::span<const RowPlace> rows,
                                                    std::int32_t age, std::size_t most_bits) {
  // A crowded room spends its time here. Some processors, as cloud hosts set them up, let no load
  // pass a store whose address is unknown. So the codes are all fetched first, and stored in fours.
  const Code* made = codes.deltas_made(age);
  for (std::size_t i = 0; i < rows.size(); ++i) fetched_[i] = made[slot_of(rows[i])];

  Census census;
  const std::size_t full = counted_codes_.size() + most_bits;
  while (census.rows < rows.size()) {
    append_short_codes({fetched_.data(), rows.size()}, full - counted_codes_.size(), census,
                       counted_codes_);
    if (census.rows == rows.size()) break;
    const Code code = codes.delta(slot_of(rows[census.rows]), age);
    if (counted_codes_.size() + code.length() > full) break;
    codes.append(code, counted_codes_);
    census.foreseen += code.foreseen() ? 1 : 0;
    ++census.rows;
  }
  return census;
}

void SnapshotWriter::append_short_codes(std::span<const Code> codes, std::size_t left,
                                        Census& census, BitWriter& onto) {
  BitWriter::Burst out{onto, left};
  const Code* next = codes.data() + census.rows;
  const Code* const end = codes.data() + codes.size();
  std::size_t foreseen = 0;
  for (; end - next >= 4; next += 4) {
    const auto [a, b, c, d] = std::array{next[0], next[1], next[2], next[3]};
    const unsigned first = a.length() + b.length();
    const unsigned second = c.length() + d.length();
    if (!Code::all_in_place(a, b, c, d) || std::max(first, second) > BitWriter::widest ||
        first + second > left) [[unlikely]]
      break;
    left -= first + second;
    foreseen += Code::count_foreseen(a, b, c, d);
    const std::uint64_t front = a.payload() | (b.payload() << a.length());
    const std::uint64_t back = c.payload() | (d.payload() << c.length());
    if (first + second <= BitWriter::widest) {
      out.bits(front | (back << first), first + second);
    } else {
      out.bits(front, first);
      out.bits(back, second);
    }
  }
  for (const Code* stop = next + std::min<std::ptrdiff_t>(end - next, 3);
       next != stop && next->in_place() && next->length() <= left; ++next) {
    left -= next->length();
    foreseen += next->foreseen() ? 1 : 0;
    out.bits(next->payload(), next->length());
  }
  census = {static_cast<std::size_t>(next - codes.data()), census.foreseen + foreseen};
}

std::size_t SnapshotWriter::take_sparse(CodeCache& codes, std::span<const RowPlace> rows,
                                        std::int32_t age, std::size_t most_bits) {
  if (counted_ != Token::sparse) flush_count();
  counted_ = Token::sparse;
  const auto is_foreseen = [&](RowPlace at) { return codes.delta(slot_of(at), age).foreseen(); };
  const std::size_t full = counted_codes_.size() + most_bits;
  std::size_t taken = 0;
  for (; taken < rows.size(); ++taken) {
    const Code code = codes.delta(slot_of(rows[taken]), age);
    if (code.foreseen()) [[likely]] {
      ++gap_;
      continue;
    }
    if (counted_codes_.size() + code.length() > full) break;
    if (count_++ == 0) {
      const auto rest = rows.subspan(taken);
      const auto foreseen = static_cast<std::size_t>(std::ranges::count_if(rest, is_foreseen));
      sparse_order_ = order_for_gaps(gap_ + foreseen, rest.size() - foreseen);
    }
    counted_codes_.number(std::exchange(gap_, 0), sparse_order_);
    codes.append(code, counted_codes_);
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
      if (heading_->checked && !is_gone) checksum_ += codes.checksum({&item.place, 1});
    }
    codes.append(code, *out_);
  }
  cursor_ = item.place + 1;
  return true;
}

}  // namespace tandem::detail
