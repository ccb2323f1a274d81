#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <tandem/replica/server/book_learner.hpp>
#include <tandem/replica/server/ledger.hpp>
#include <tandem/replica/wire/row_code.hpp>

namespace tandem::detail {

/// A row's bits: in place if they are few, or else where they start in the cache's store.
class Code {
 public:
  static constexpr unsigned inline_bits = 48;

  Code() = default;
  Code(std::uint64_t payload, std::size_t length, bool foreseen)
      : packed_(payload | (std::uint64_t{length} << (inline_bits + 1)) |
                (std::uint64_t{foreseen} << inline_bits)) {}

  explicit operator bool() const { return packed_ != 0; }
  std::uint64_t payload() const { return low_bits(packed_, inline_bits); }
  unsigned length() const { return static_cast<unsigned>(packed_ >> (inline_bits + 1)); }
  bool foreseen() const { return ((packed_ >> inline_bits) & 1) != 0; }

 private:
  std::uint64_t packed_ = 0;
};

/// The codes of one section's rows for the latest snapshot. Each is made once per baseline, when a
/// first viewer needs it, and then copied into every other viewer's datagram.
class CodeCache {
 public:
  /// Only its lowest bit travels: no datagram outlives two changes of book.
  using BookVersion = std::int64_t;

  /// `scratch` has room for two states of a row. It and `first_book` may be shared.
  CodeCache(const Sections& sections, const Section& section, const Ledger& ledger,
            const CodeBook& first_book, std::span<std::int32_t> scratch);

  /// Until this is called it keeps to the first book, and takes little memory.
  void prepare_for_play();
  void begin(SnapshotNumber snapshot);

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

  /// By slot, the deltas of that age that exist so far. Valid until the next snapshot.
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

  std::uint32_t checksum(Slot slot);

  /// Whether a viewer with the row from `age` snapshots ago has it as it is, and at rest.
  bool unchanged(Slot slot, std::int64_t age) const {
    return ledger_->row(slot).still_since <= snapshot_ - age;
  }

  /// If few of many rows are surprising: the order of numbers that suits the gaps between them.
  std::optional<unsigned> sparse_order() const { return sparse_order_; }

  const Section& section() const { return *section_; }
  const Ledger& ledger() const { return *ledger_; }
  const CodeBook& book() const { return *book_; }
  BookVersion book_version() const { return version_; }
  SnapshotNumber book_since() const { return book_since_; }

 private:
  struct Checksum {
    SnapshotNumber as_of = no_snapshot;
    std::uint32_t value = 0;
  };

  Code find_delta(Slot slot, std::int64_t age);
  std::size_t list_for(std::int64_t age);
  void make_all(std::int64_t age, Code* codes);
  Code make_delta(Slot slot, SnapshotNumber base, SnapshotNumber target);
  Code make_whole(Slot slot, SnapshotNumber target);
  Code keep(std::size_t first_bit, bool foreseen);
  /// With rates for the `moving` leaves.
  void load(Slot slot, SnapshotNumber snapshot, const std::vector<std::uint32_t>& moving,
            std::int32_t* state) const;

  const Sections* sections_;
  const Section* section_;
  const Ledger* ledger_;
  SnapshotNumber snapshot_ = 0;

  const CodeBook* book_;
  std::vector<CodeBook> books_;  ///< By the lowest bit of their versions, once it learns.
  BookVersion version_ = 0;
  SnapshotNumber book_since_ = no_snapshot;
  SnapshotNumber next_review_ = 0;
  BookLearner learner_;
  std::uint32_t sample_mask_ = 0;
  std::size_t deltas_since_review_ = 0;
  std::size_t deltas_ = 0;           ///< Made for this snapshot,
  std::size_t foreseen_deltas_ = 0;  ///< and how many of them.
  std::optional<unsigned> sparse_order_;

  /// One list of codes for each age in use. Age 0 is for whole rows.
  std::vector<std::vector<Code>> lists_;
  std::vector<std::int64_t> ages_;
  std::vector<std::size_t> demand_;  ///< Per age in use: how many deltas viewers have had made.
  std::int64_t last_age_ = -1;
  Code* last_codes_ = nullptr;
  BitWriter store_;
  std::array<Code, 2> rest_codes_;  ///< Of any row at rest: one snapshot on, and more.
  std::vector<Checksum> checksums_;
  std::span<std::int32_t> base_, state_;
};

}  // namespace tandem::detail
