#pragma once

#include <cstdint>
#include <optional>
#include <utility>

#include "aiming.hpp"
#include "layout.hpp"
#include "orders.hpp"
#include "pointer.hpp"

namespace towers::hud {

/// Placing, selecting, moving and aiming. A mouse acts at once. A finger on the field is usually
/// gathering orbs, so it only proposes, and a button away from the field confirms.
class Builder {
 public:
  /// A tower as it would stand.
  struct Preview {
    Tower tower;
    std::optional<Tile> from;  ///< Where it stands now, unless it is new.
    std::optional<Reason> obstacle;
  };

  Orders orders;

  /// Call it once on every frame.
  void watch(const Frame<Towers>& frame, const Run& run, const Hand& hand, const Layout& layout,
             const Field& field) {
    orders.watch(frame, run, hand);
    field_ = field;
    format_ = layout.format;
    if (run.phase != Phase::running || (selected_ && selected() == nullptr)) cancel();
    if (!selected_ && orders.queue().empty()) proposed_.reset();
  }

  const Tower* selected() const { return selected_ ? orders.tower_on(*selected_) : nullptr; }
  std::optional<Preview> proposal() const { return preview_on(proposed_, selected()); }
  bool dragging() const { return grip_ != Grip::none && dragged_; }

  /// For a pointer that is at `at` now, which is fresher than the last input sample.
  std::optional<Preview> preview(Vec at) const {
    if (grip_ == Grip::handle && dragged_ && selected() != nullptr) {
      Preview turned{*selected(), selected_};
      turned.tower.aim = angle_of(field_.to_field(at) - centre_of(*selected_));
      return turned;
    }
    if (dragging()) return preview_on(carried_to(at), selected());
    if (finger_ || proposed_) return proposal();
    const std::optional<Tile> tile = tile_under(at);
    if (grip_ != Grip::none || !tile || orders.tower_on(*tile) != nullptr || on_handle(at))
      return {};
    return preview_on(tile, nullptr);
  }

  /// Where a beam tower's handle is, in points.
  Vec handle_of(const Tower& tower) const {
    const Vec along = field_.facing.point(direction(tower.aim));
    const Vec at =
        field_.box_of(tower.tile).centre() + (along * maths::max(2 * field_.scale(), 64));
    return kept_inside({at, at}, field_.box.grown(-12)).low;
  }

  std::optional<Tile> tile_under(Vec point) const { return tile_at(field_.to_field(point)); }

  /// Why the latest click did nothing. It is told once.
  std::optional<Reason> take_objection() { return std::exchange(objection_, {}); }

  void follow(const Pointer& pointer) {
    finger_ = pointer.finger;
    if (!pointer.held) return;
    dragged_ = pointer.dragged;
    reached_field_ = reached_field_ || field_.box.contains(pointer.at);
    if (grip_ == Grip::none && dragged_ && finger_ && field_.box.contains(pointer.origin)) cancel();
  }

  /// A press on the queue, which may become a drag onto the field.
  void pick_up(TowerKind kind, Outbox<Towers>& outbox) {
    cancel();
    if (orders.queue()[0] != kind) orders.send(ReorderQueue{kind}, outbox);
    grip_ = Grip::queue;
    dragged_ = reached_field_ = false;
  }

  void press(const Pointer& pointer, Outbox<Towers>& outbox) {
    const std::optional<Tile> tile = tile_under(pointer.origin);
    if (!tile) return;
    finger_ = pointer.finger;
    dragged_ = false;
    reached_field_ = true;
    if (on_handle(pointer.origin)) {
      grip_ = Grip::handle;
    } else if (finger_) {
      if (touches(proposed_, pointer.origin) || touches(selected_, pointer.origin))
        grip_ = Grip::tower;
    } else if (orders.tower_on(*tile) != nullptr) {
      select(tile);
      grip_ = Grip::tower;
    } else if (orders.queue().empty() && selected_) {
      cancel();
    } else {
      select({});
      carry_out(tile, outbox);
    }
  }

  void release(const Pointer& pointer, Outbox<Towers>& outbox) {
    dragged_ = pointer.dragged;
    reached_field_ = reached_field_ || field_.box.contains(pointer.at);
    const std::optional<Preview> dropped = dragging() ? preview(pointer.at) : std::nullopt;
    const Grip grip = std::exchange(grip_, Grip::none);
    if (!dragged_) {
      if (finger_ && grip != Grip::handle) tap(tile_under(pointer.origin));
    } else if (grip == Grip::none || !dropped) {
      if (finger_ && field_.box.contains(pointer.origin)) cancel();
    } else if (grip == Grip::handle) {
      orders.send(AimTower{dropped->tower.tile, dropped->tower.aim}, outbox);
    } else if (grip == Grip::tower && finger_) {
      proposed_ =
          dropped->tower.tile == selected_ ? std::nullopt : std::optional(dropped->tower.tile);
    } else {
      carry_out(dropped->tower.tile, outbox);
    }
  }

  void confirm(Outbox<Towers>& outbox) { carry_out(std::exchange(proposed_, {}), outbox); }

  void cancel() {
    select({});
    grip_ = Grip::none;
  }

  /// By an eighth: the beam under the mouse, or else the next one, or else the selected one.
  void turn(Vec at, Outbox<Towers>& outbox) {
    const std::optional<Tile> tile = tile_under(at);
    const Tower* tower = tile ? orders.tower_on(*tile) : nullptr;
    const bool placing = tile && !orders.queue().empty() && is_aimed(orders.queue()[0]);
    if (tower == nullptr && placing) {
      chosen_aim_ = preview_on(tile, nullptr)->tower.aim + (maths::tau / 8);
      return;
    }
    if (tower == nullptr) tower = selected();
    if (tower != nullptr && is_aimed(tower->kind))
      orders.send(AimTower{tower->tile, tower->aim + (maths::tau / 8)}, outbox);
  }

 private:
  enum class Grip : std::uint8_t { none, queue, tower, handle };

  /// A carried tower is this far from the finger, which would hide it.
  static constexpr double clearance = 56;

  void select(std::optional<Tile> tile) {
    selected_ = tile;
    proposed_.reset();
  }

  bool touches(std::optional<Tile> tile, Vec point) const {
    const double reach = maths::max(field_.scale(), touch_target) / 2;
    return tile &&
           Box::centred(field_.box_of(*tile).centre(), {2 * reach, 2 * reach}).contains(point);
  }

  bool on_handle(Vec point) const {
    const Tower* tower = selected();
    return tower != nullptr && is_aimed(tower->kind) && !proposed_ &&
           within(point, handle_of(*tower), finger_ ? touch_target / 2 : 14);
  }

  /// It is held out away from the queue's panel, so that every tile can be reached.
  std::optional<Tile> carried_to(Vec at) const {
    if (!reached_field_) return {};
    const Vec away = format_ == Format::tall ? Vec{0, -1} : Vec{format_ == Format::low ? 1 : -1, 0};
    return tile_under(finger_ ? at + (away * clearance) : at);
  }

  /// Of `moving`, or else of the next in the queue.
  std::optional<Preview> preview_on(std::optional<Tile> tile, const Tower* moving) const {
    if (!tile || (moving == nullptr && orders.queue().empty())) return {};
    Preview shown{.obstacle = orders.obstacle_on(*tile)};
    if (moving != nullptr) {
      shown.tower = *moving;
      shown.from = moving->tile;
      if (moving->tile == *tile) shown.obstacle.reset();
    } else {
      shown.tower.kind = orders.queue()[0];
      shown.tower.aim = chosen_aim_.value_or(best_aim(shown.tower.kind, *tile, orders.board()));
    }
    shown.tower.tile = *tile;
    return shown;
  }

  void tap(std::optional<Tile> tile) {
    if (!tile) return;
    const bool occupied = orders.tower_on(*tile) != nullptr;
    select(occupied && tile != selected_ ? tile : std::nullopt);
    if (!orders.queue().empty() && !orders.obstacle_on(*tile)) proposed_ = tile;
  }

  /// Moves the selected tower there, or else builds the next.
  void carry_out(std::optional<Tile> tile, Outbox<Towers>& outbox) {
    if (!tile || tile == selected_) return;
    const std::optional<Preview> plan = preview_on(tile, selected());
    objection_ = plan ? plan->obstacle : Reason::empty_queue;
    if (objection_) return;
    if (plan->from) {
      orders.send(MoveTower{*plan->from, *tile}, outbox);
    } else {
      orders.send(PlaceTower{*tile, plan->tower.aim}, outbox);
      chosen_aim_.reset();
    }
    // A beam stays selected for its handle, unless that could catch the click for the next tower.
    const bool to_aim = is_aimed(plan->tower.kind) && (finger_ || orders.queue().empty());
    select(to_aim ? tile : std::nullopt);
  }

  Field field_;
  Format format_{};
  std::optional<Tile> selected_, proposed_;
  std::optional<Aim> chosen_aim_;
  std::optional<Reason> objection_;
  Grip grip_ = Grip::none;
  bool finger_ = false, dragged_ = false, reached_field_ = false;
};

}  // namespace towers::hud
