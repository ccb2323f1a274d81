#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <tandem/sim/detail/simulation.hpp>

namespace tandem {

enum class Appearance : std::uint8_t {
  spawned,
  entered_view,  ///< It existed before: it came into range, or this client has just joined.
  restored,      ///< Its end was mispredicted.
};

enum class Removal : std::uint8_t { destroyed, out_of_view, mispredicted };

namespace detail {

/// One table as it is displayed, and how that differs from the frame before.
struct ShownTable {
  struct Change {
    std::size_t was;
    std::size_t now;
  };

  explicit ShownTable(const TableInfo& info)
      : rows(info), previous(info), appeared(info), vanished(info) {}

  /// Makes `rows` the previous frame's, and empties the rest.
  void begin_frame();
  /// Fills `changed` from `previous` and `rows`.
  void find_changes();

  TableData rows;
  TableData previous;
  std::vector<Change> changed;
  TableData appeared;
  std::vector<Appearance> appearances;
  TableData vanished;
  std::vector<Removal> removals;
};

struct FrameData {
  struct Event {
    std::size_t type;
    std::size_t value;
  };

  explicit FrameData(const GameInfo& game) : tables(game.tables.begin(), game.tables.end()) {}

  PlayerId me;
  std::string room_code;
  double dt = 0;
  double speed = 1;
  std::vector<ShownTable> tables;
  std::vector<Event> events;
  Arena event_values;
};

}  // namespace detail
}  // namespace tandem
