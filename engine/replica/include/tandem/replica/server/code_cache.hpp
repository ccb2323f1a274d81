#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include <tandem/replica/server/book_keeper.hpp>

namespace tandem::detail {

/// The codes of one section's rows for one snapshot. Each is made once per baseline, when a first
/// viewer needs it, and then copied into every other viewer's datagram.
class CodeCache {
 public:
  /// Forgets all its codes. It may have served another room until now. About `viewers` will use it.
  void begin(const Sections& sections, const BookKeeper& books, SnapshotNumber snapshot,
             std::size_t viewers);

  /// The difference from `age` snapshots ago, for any age.
  Code delta(Slot slot, std::int64_t age) {
    if (age == last_age_ && last_codes_[slot]) [[likely]]
      return last_codes_[slot];
    return find_delta(slot, age);
  }
  /// The whole row and its id.
  Code whole(Slot slot);
  /// The last state of a row that was destroyed by an earlier snapshot, or this one. With no
  /// baseline (`age` 0) it is whole.
  Code last_words(Slot slot, std::int64_t age);

  /// By slot, the deltas of that age that exist so far. Valid until the next `begin`.
  const Code* deltas_made(std::int64_t age);

  template <class Writer>
  void append(Code code, Writer& out) const {
    if (code.length() <= Code::inline_bits) [[likely]]
      return out.bits(code.payload(), code.length());
    for (unsigned done = 0; done < code.length(); done += BitWriter::widest) {
      const unsigned piece = std::min(code.length() - done, BitWriter::widest);
      out.bits(store_.peek(static_cast<std::size_t>(code.payload()) + done, piece), piece);
    }
  }

  /// The sum of those of these rows.
  std::uint32_t checksum(std::span<const RowPlace> rows);

  const BookKeeper& books() const { return *books_; }
  const Section& section() const { return encoder_->section(); }
  const Ledger& ledger() const { return *ledger_; }

 private:
  /// In place of an age.
  static constexpr std::int64_t for_wholes = 0;
  static constexpr std::int64_t for_checksums = -1;
  static constexpr std::int64_t no_age = -2;

  struct List {
    std::int64_t age = no_age;
    std::size_t demand = 0;  ///< How many of its codes viewers have had made.
    std::vector<Code> codes;
  };

  Code find_delta(Slot slot, std::int64_t age);
  List& list_for(std::int64_t age);
  void make_all(std::int64_t age, Code* codes);
  Code make_delta(Slot slot, SnapshotNumber base, SnapshotNumber target);
  Code make_unusual_delta(Slot slot, SnapshotNumber base, SnapshotNumber target);
  Code make_whole(Slot slot, SnapshotNumber target);
  Code keep(std::size_t first_bit, bool foreseen);
  const std::int32_t* load(Slot slot, SnapshotNumber snapshot);

  const Sections* sections_ = nullptr;
  const BookKeeper* books_ = nullptr;
  const RowEncoder* encoder_ = nullptr;
  const Ledger* ledger_ = nullptr;
  SnapshotNumber snapshot_ = 0;
  bool crowded_ = false;  ///< Most rows are in several views.

  std::vector<List> lists_;  ///< Those from `lists_used_` on are spare.
  std::size_t lists_used_ = 0;
  std::int64_t last_age_ = no_age;
  Code* last_codes_ = nullptr;
  std::array<Code, 2> rest_codes_;  ///< Of any row at rest: one snapshot on, and more.
  BitWriter store_;
  std::vector<std::int32_t> state_;
};

}  // namespace tandem::detail
