#pragma once

#include <cstdint>
#include <optional>

#include <tandem/core/bits.hpp>
#include <tandem/link/detail/pacer.hpp>
#include <tandem/replica/wire/sections.hpp>
#include <tandem/sim/detail/world.hpp>

namespace tandem::detail {

/// A tick divided by the ticks per input.
using InputNumber = std::int64_t;

/// How the newest input of the latest datagram fared.
struct InputTiming {
  InputNumber input = 0;
  Duration margin{};  ///< Negative if it was late.
};

/// What the first datagram of a snapshot says besides rows. Its counts wrap.
struct SnapshotStatus {
  SnapshotNumber oldest_age = 1;  ///< No later snapshot has a baseline from further back.
  GameSpeed speed;
  int pace = full_pace;
  std::optional<InputNumber> last_input;  ///< The last of this client's that was applied.
  std::uint8_t missing_inputs = 0;
  std::optional<InputTiming> timing;
  std::uint8_t commands_applied = 0;
  std::uint16_t bulk_needed = 0;  ///< The snapshot is whole once this many bulk messages are in.

  void write(const Sections& sections, SnapshotNumber snapshot, BitWriter& out) const;
  static SnapshotStatus read(const Sections& sections, SnapshotNumber snapshot, BitReader& in);

  static constexpr unsigned missing_inputs_width = 3;
};

}  // namespace tandem::detail
