#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <tandem/replica/server/baselines.hpp>
#include <tandem/replica/server/code_cache.hpp>
#include <tandem/replica/wire/status.hpp>
#include <tandem/replica/wire/tokens.hpp>

namespace tandem::detail {

/// Turns one viewer's items into datagrams that can each be decoded alone.
class SnapshotWriter {
 public:
  struct Heading {
    const Sections* sections;
    std::span<CodeCache> codes;
    SnapshotNumber snapshot;
    const SnapshotStatus* status;
    std::span<const RowPlace> rows;
    bool checked;
    bool rebuilding;
    SnapshotNumber first_snapshot;  ///< The viewer's: rows born after it are news.
    std::span<const BookKeeper::Version> known_books;
  };

  SnapshotWriter();

  /// False if `max_parts` datagrams covered only the first places.
  bool write(const Heading& heading, std::span<const Item> items);

  std::span<SentPart> parts() { return parts_; }
  const BitWriter& payload(std::size_t part) const { return payloads_[part]; }
  std::size_t bits() const;

 private:
  /// For this many rows at a time it chooses between a code for each, and counting the foreseen.
  static constexpr std::size_t rows_per_choice = 128;

  void begin_part();
  void end_part();
  /// Makes sure of an open run that reaches `place` and has room. False if there are no more parts.
  bool prepare(RowPlace place, std::size_t bits);
  bool skip_to_section(std::size_t section);
  bool next_part();
  void begin_run();
  void end_run(RowPlace end);

  /// `next` is the place of the item after it.
  bool write_updates(const Item& item, RowPlace next);
  /// Given all the rows of a section: if none has changed, says so in three bits.
  bool take_section_at_rest(std::span<const RowPlace> rows, std::int32_t age);
  /// These take rows of one section from the front, and say how many.
  std::size_t take_updates(CodeCache& codes, std::span<const RowPlace> rows, std::int32_t age);
  std::size_t take_sparse(CodeCache& codes, std::span<const RowPlace> rows, std::int32_t age,
                          std::size_t most_bits);

  /// Of some rows in a row.
  struct Census {
    std::size_t rows = 0;
    std::size_t foreseen = 0;
  };
  /// Appends their codes to those that wait, as far as they fit.
  Census append_codes(CodeCache& codes, std::span<const RowPlace> rows, std::int32_t age,
                      std::size_t most_bits);
  /// From `census.rows` on, as far as they are in place and take at most `left` bits.
  static void append_short_codes(std::span<const Code> codes, std::size_t left, Census& census,
                                 BitWriter& onto);
  bool suits_sparse(const Census& census, std::size_t foreseen_bits) const;
  bool write_other(const Item& item);
  void count(Token token);
  void flush_count();
  std::size_t room() const;

  const Sections* sections_ = nullptr;
  std::span<CodeCache> codes_;
  const Heading* heading_ = nullptr;
  std::vector<BitWriter> payloads_;
  std::vector<SentPart> parts_;
  BitWriter* out_ = nullptr;

  RowPlace cursor_ = 0;  ///< All before it is written.
  std::int32_t baseline_age_ = 0;
  std::int32_t written_baseline_age_ = -1;
  std::size_t section_with_book_ = Sections::none;
  bool in_run_ = false;
  std::uint32_t checksum_ = 0;

  // A counted token waits here until its count is known.
  Token counted_ = Token::coded;
  std::uint32_t count_ = 0;
  BitWriter counted_codes_;
  std::array<Code, rows_per_choice> fetched_;
  // Of a sparse token: its order, and the foreseen rows since its last difference.
  unsigned sparse_order_ = 0;
  std::uint32_t gap_ = 0;
  bool sparse_ = false;  ///< The last rows of this run went that way, so the next may well.
};

}  // namespace tandem::detail
