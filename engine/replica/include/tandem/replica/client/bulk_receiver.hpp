#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <tandem/core/queue.hpp>
#include <tandem/replica/wire/bulk_code.hpp>
#include <tandem/sim/detail/world.hpp>

namespace tandem::detail {

/// Keeps a client's bulk rows in step with its confirmed world.
class BulkReceiver {
 public:
  /// Beyond this many waiting, the oldest are applied before their tick.
  static constexpr std::size_t max_waiting = 4096;

  explicit BulkReceiver(const GameInfo& game);

  /// A message, read up to the end of its kind. Fails `in` if it makes no sense.
  void receive(ToClient kind, BitReader& in);

  /// Whether that many messages have come, by a wrapping count.
  bool has_received(std::uint16_t count) const {
    return static_cast<std::int16_t>(received_ - count) >= 0;
  }

  /// Replaces the world's bulk tables with the rows as of `tick`, which never goes back.
  void fill(World& world, Tick tick, PlayerId client);

  /// Whether the row's last arrival was its spawning, or its last departure its destruction.
  bool began_or_ended(std::size_t table, Id id) const;

 private:
  struct Change {
    BulkHeader header;
    TableData row;  ///< Empty for a drop.
  };

  void apply_oldest();

  const GameInfo* game_;
  std::vector<std::optional<BulkCode>> codes_;
  std::vector<TableData> newest_, confirmed_;
  Queue<Change> waiting_;
  Queue<BulkHeader> recent_;
  std::uint16_t received_ = 0;
};

}  // namespace tandem::detail
