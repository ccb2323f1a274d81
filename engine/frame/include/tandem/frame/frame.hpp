#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include <tandem/frame/detail/frame_data.hpp>
#include <tandem/frame/detail/made.hpp>
#include <tandem/frame/looks.hpp>
#include <tandem/rules.hpp>

namespace tandem {

template <class Row>
struct Appeared {
  Id id;
  PlayerId owner;
  const Row& row;
  Appearance how;
};

template <class Row>
struct Changed {
  Id id;
  PlayerId owner;
  const Row& was;
  const Row& now;
};

template <class Row>
struct Vanished {
  Id id;
  PlayerId owner;
  const Row& row;  ///< If it was destroyed, with the values that it ended on.
  Removal why;
};

/// What a view draws: predicted and interpolated rows, and what happened since the frame before.
/// Effects belong to those differences, as they occur once however often a tick is simulated. A row
/// that began and ended between two frames is in both `appeared` and `vanished`.
template <class Game>
class Frame {
 public:
  explicit Frame(const detail::FrameData& data) : data_(&data) {}

  PlayerId me() const { return data_->me; }
  /// What friends join by. Empty in single player.
  std::string_view room_code() const { return data_->room_code; }
  /// Real seconds since the frame before.
  double dt() const { return data_->dt; }
  double speed() const { return data_->speed; }

  template <class Row>
  Rows<const Row> all() const {
    return Rows<const Row>{table<Row>().rows};
  }

  /// See `Rows::find`.
  template <class Row, class Key = Id>
  const Row* find(Key key = sole_id) const {
    return all<Row>().find(key);
  }

  /// See `StepOf::near`.
  template <class Row>
  std::vector<Entry<const Row>> near(Vec centre, double reach) const {
    return detail::scan_near<Row>(all<Row>(), centre, reach);
  }

  template <class Row>
  auto appeared() const {
    const detail::ShownTable* shown = &table<Row>();
    return detail::Made{shown->appeared.size(), [shown](std::size_t i) {
                          const auto [id, owner, row] = Rows<const Row>{shown->appeared}[i];
                          return Appeared<Row>{id, owner, row, shown->appearances[i]};
                        }};
  }

  template <class Row>
  auto changed() const {
    const detail::ShownTable* shown = &table<Row>();
    return detail::Made{shown->changed.size(), [shown](std::size_t i) {
                          const auto was = Rows<const Row>{shown->previous}[shown->changed[i].was];
                          const auto now = Rows<const Row>{shown->rows}[shown->changed[i].now];
                          return Changed<Row>{now.id, now.owner, was.row, now.row};
                        }};
  }

  template <class Row>
  auto vanished() const {
    const detail::ShownTable* shown = &table<Row>();
    return detail::Made{shown->vanished.size(), [shown](std::size_t i) {
                          const auto [id, owner, row] = Rows<const Row>{shown->vanished}[i];
                          return Vanished<Row>{id, owner, row, shown->removals[i]};
                        }};
  }

  /// Those that arrived since the frame before, in order.
  template <class Event>
  std::vector<Event> events() const {
    std::vector<Event> found;
    for (const auto& event : data_->events) {
      if (event.type == Game::template event_type<Event>()) {
        found.push_back(*static_cast<const Event*>(data_->event_values.get(event.value)));
      }
    }
    return found;
  }

 private:
  template <class Row>
  const detail::ShownTable& table() const {
    return data_->tables[Game::template table_of<Row>()];
  }

  const detail::FrameData* data_;
};

}  // namespace tandem
