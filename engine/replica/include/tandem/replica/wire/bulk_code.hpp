#pragma once

#include <cstdint>
#include <vector>

#include <tandem/core/bits.hpp>
#include <tandem/replica/wire/tokens.hpp>
#include <tandem/sim/detail/table.hpp>

// Bulk rows, such as chunks of terrain, travel as reliable messages: once whole, then as patches.
namespace tandem::detail {

struct BulkHeader {
  ToClient kind = ToClient::bulk_put;
  std::size_t table = 0;
  Tick tick = 0;  ///< Of the snapshot that it belongs to.
  Id id;
  PlayerId owner;
  bool lifetime = false;  ///< A put's row was just spawned, or a drop's was destroyed.

  void write(BitWriter& out) const;
  /// From after the kind.
  static BulkHeader read(ToClient kind, const GameInfo& game, BitReader& in);
};

/// Lists the leaves that differ from a guess. For a patch that is the row's last value; for a whole
/// row, each element of an array is guessed to be like the one before.
class BulkCode {
 public:
  explicit BulkCode(const Layout& layout);

  /// `before` is null for a whole row.
  void write(const void* before, const void* row, BitWriter& out);
  /// In place. False if the result does not have the sender's checksum.
  bool read(bool whole, BitReader& in, void* row);

 private:
  /// Leaves [first, end) are unsigned bytes side by side, as tiles usually are, and always in use.
  struct ByteRun {
    std::size_t first;
    std::size_t end;
  };

  void flatten_into(std::vector<std::int32_t>& values, const void* row) const;
  std::int32_t guess(std::size_t leaf, bool whole) const;
  /// Of `values_`.
  std::uint64_t checksum() const;

  const Layout* layout_;
  std::vector<std::uint32_t> stride_;  ///< To the same leaf of the element before, or 0.
  ByteRun bytes_{};                    ///< The longest.
  std::vector<std::int32_t> before_, values_;
};

}  // namespace tandem::detail
