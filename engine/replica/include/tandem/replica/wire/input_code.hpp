#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <tandem/link/detail/link.hpp>
#include <tandem/replica/wire/status.hpp>

// A client's datagram carries its newest inputs, each coded against the one before.
namespace tandem::detail {

/// One player's HeldInput by number, for a few seconds. The server has one for what arrives, and
/// the client one for what it sampled, so that both fill gaps alike.
class InputTape {
 public:
  /// The server keeps input this far ahead of its tick, and a client this far behind its own.
  static constexpr int seconds_kept = 2;
  /// A missing input repeats the last for this long, and is then neutral.
  static constexpr int repeat_ms = 250;

  explicit InputTape(const GameInfo& game);

  const Layout& layout() const { return *layout_; }
  InputNumber reach() const { return reach_; }

  /// The input with this number, set to neutral. `source` is the datagram that brought it.
  void* record(InputNumber number, Link::Sequence source = 0);
  void erase_after(InputNumber number);

  void prefetch(InputNumber number) const {
    __builtin_prefetch(&entries_[index_of(number)]);
    __builtin_prefetch(&values_[index_of(number) * layout_->size]);
  }

  /// Null if it is not on the tape.
  const void* find(InputNumber number) const;
  /// That, or else what stands in for it.
  const void* effective(InputNumber number) const;

  /// Writes the unbroken run that ends at `newest`, back to `oldest` at most.
  void write(InputNumber oldest, InputNumber newest, BitWriter& out) const;
  /// Keeps the inputs from `next` on that are within reach, and gives the newest number read.
  InputNumber read(BitReader& in, InputNumber next, Link::Sequence source);
  /// Whether that recent input was read only after its tick, if at all.
  bool came_late(InputNumber number) const {
    return entries_[index_of(number)].late == static_cast<std::uint16_t>(number);
  }

 private:
  struct Entry {
    InputNumber number = -1;
    std::int32_t source = 0;  ///< The low bits of its sequence number.
    std::int32_t late = -1;   ///< The low bits of a number that belongs here, and came too late.
  };

  std::size_t index_of(InputNumber number) const {
    return static_cast<std::size_t>(number) % entries_.size();
  }

  const Layout* layout_;
  InputNumber reach_;
  InputNumber repeats_;
  InputNumber most_per_datagram_;
  std::vector<Entry> entries_;
  std::vector<std::byte> values_;
  std::vector<std::byte> reading_;
};

}  // namespace tandem::detail
