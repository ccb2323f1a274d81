#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <vector>

#include <tandem/view.hpp>

#include "../../rules.hpp"

namespace towers::hud {

/// The towers and the queue as they will be once the server has answered what this player asked.
/// The next click works on these, so it need not wait for a round trip.
class Orders {
 public:
  static constexpr std::size_t max_waiting = 32;
  /// An order with no visible answer is forgotten after this long.
  static constexpr double patience_seconds = 3;
  /// A refusal comes this much sooner than the rows of the orders before it are shown.
  static constexpr double display_seconds = 0.15;

  struct Planned {
    Tower tower;
    bool ghost = false;  ///< The server does not have it like this yet.
  };

  const std::vector<Planned>& towers() const { return towers_; }
  const decltype(Hand::queue)& queue() const { return queue_; }

  const Tower* tower_on(Tile tile) const {
    const auto found = std::ranges::find(towers_, tile, tile_of);
    return found != towers_.end() ? &found->tower : nullptr;
  }

  const Board& board() const { return board_of(stage_); }

  std::optional<Reason> obstacle_on(Tile tile) const {
    if (board().ground[index_of(cell_of(tile))] != Ground::soil) return Reason::blocked_tile;
    if (tower_on(tile) != nullptr) return Reason::taken_tile;
    return {};
  }

  void send(PlaceTower place, Outbox<Towers>& outbox) {
    send(place, {.verb = Verb::place, .tile = place.tile, .aim = place.aim}, outbox);
  }
  void send(MoveTower move, Outbox<Towers>& outbox) {
    send(move, {.verb = Verb::move, .tile = move.to, .from = move.from}, outbox);
  }
  void send(AimTower turn, Outbox<Towers>& outbox) {
    send(turn, {.verb = Verb::aim, .tile = turn.tile, .aim = turn.aim}, outbox);
  }
  void send(ReorderQueue reorder, Outbox<Towers>& outbox) {
    send(reorder, {.verb = Verb::reorder, .kind = reorder.next}, outbox);
  }

  /// Call it once on every frame.
  void watch(const Frame<Towers>& frame, const Run& run, const Hand& hand) {
    now_ += frame.dt();
    me_ = frame.me();
    stage_ = run.stage;
    queue_ = hand.queue;
    towers_.clear();
    for (const auto [id, owner, tower] : frame.all<Tower>()) towers_.push_back({tower});

    if (run.phase != Phase::running) waiting_.clear();
    forget_done();
    for (const Refused refused : frame.events<Refused>()) doom(refused.reason);
    std::erase_if(waiting_, [this](const Order& order) { return now_ >= order.deadline; });
    for (const Order& order : waiting_) apply(order);
  }

 private:
  enum class Verb : std::uint8_t { place, move, aim, reorder };

  struct Order {
    Verb verb{};
    Tile tile, from;
    Aim aim;
    TowerKind kind{};
    double deadline = 0;
    bool refused = false;
  };

  static Tile tile_of(const Planned& planned) { return planned.tower.tile; }

  template <class Intent>
  void send(const Intent& intent, Order order, Outbox<Towers>& outbox) {
    if (waiting_.size() == max_waiting || !outbox.send(intent)) return;
    order.deadline = now_ + patience_seconds;
    waiting_.push_back(order);
    apply(order);
  }

  bool shows(const Order& order) const {
    const Tower* tower = tower_on(order.tile);
    switch (order.verb) {
      case Verb::place: return tower != nullptr;
      case Verb::move: return tower != nullptr && tower_on(order.from) == nullptr;
      case Verb::aim: return tower != nullptr && tower->aim.value() == order.aim.value();
      case Verb::reorder: return !queue_.empty() && queue_[0] == order.kind;
    }
    return false;
  }

  /// Orders are answered in turn, so a new tower also answers for all before it.
  void forget_done() {
    auto done = waiting_.begin();
    for (auto order = waiting_.begin(); order != waiting_.end(); ++order) {
      if (!shows(*order)) continue;
      const bool built = order->verb == Verb::place && tower_on(order->tile)->builder == me_;
      if (order == done || built) done = order + 1;
    }
    waiting_.erase(waiting_.begin(), done);
  }

  static bool explains(Reason reason, Verb verb) {
    switch (reason) {
      case Reason::blocked_tile:
      case Reason::taken_tile: return verb == Verb::place || verb == Verb::move;
      case Reason::empty_queue: return verb == Verb::place;
      case Reason::not_in_queue: return verb == Verb::reorder;
      case Reason::no_tower: return verb == Verb::move || verb == Verb::aim;
      case Reason::not_aimed: return verb == Verb::aim;
      default: return false;
    }
  }

  /// A refusal does not name its order, so it goes to the oldest that it fits.
  void doom(Reason reason) {
    for (Order& order : waiting_) {
      if (order.refused || !explains(reason, order.verb)) continue;
      order.refused = true;
      order.deadline = now_ + display_seconds;
      return;
    }
  }

  void apply(const Order& order) {
    if (order.verb == Verb::reorder) {
      auto* chosen = std::ranges::find(queue_, order.kind);
      if (chosen != queue_.end()) std::rotate(queue_.begin(), chosen, chosen + 1);
      return;
    }
    if (order.verb != Verb::aim && obstacle_on(order.tile)) return;
    if (order.verb == Verb::place) {
      if (queue_.empty()) return;
      towers_.push_back(
          {{.kind = queue_[0], .tile = order.tile, .aim = order.aim, .builder = me_}, true});
      queue_.erase(0);
      return;
    }
    const auto subject =
        std::ranges::find(towers_, order.verb == Verb::move ? order.from : order.tile, tile_of);
    if (subject == towers_.end()) return;
    subject->tower.tile = order.tile;
    if (order.verb == Verb::aim) subject->tower.aim = order.aim;
    subject->ghost = true;
  }

  std::vector<Order> waiting_;
  std::vector<Planned> towers_;
  decltype(Hand::queue) queue_;
  StageNumber stage_;
  PlayerId me_;
  double now_ = 0;
};

}  // namespace towers::hud
