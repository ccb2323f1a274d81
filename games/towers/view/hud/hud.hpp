#pragma once

#include <optional>

#include "cursors.hpp"
#include "ending.hpp"
#include "hints.hpp"
#include "lobby.hpp"
#include "news.hpp"
#include "queue.hpp"
#include "status.hpp"
#include "tray.hpp"

namespace towers::hud {

/// All that lies over the garden, and all that the player does.
class Hud {
 public:
  Input input(const Controls& controls, Outbox<Towers>& outbox) {
    const bool running = phase_ == Phase::running;
    pointer_.read(
        controls,
        [&] {
          widgets_.press(pointer_, outbox);
          if (running && reaches_field(pointer_.origin)) builder_.press(pointer_, outbox);
        },
        [&] {
          if (running) builder_.release(pointer_, outbox);
          widgets_.release(pointer_, outbox);
        });
    widgets_.read_keys(controls, outbox);
    if (!running) return {};

    builder_.follow(pointer_);
    if (controls.pressed(Key::escape) || controls.pressed(Key::mouse_right)) builder_.cancel();
    if (controls.pressed(Key::t)) builder_.turn(pointer_.at, outbox);
    cursor_ = cursor_for(controls);
    return {cursor_.value_or(Vec{}), cursor_.has_value()};
  }

  /// Lays out the screen, and points the camera. Call it before anything is drawn.
  Facing arrange(const Frame<Towers>& frame, Canvas& canvas) {
    const auto* run = frame.find<Run>();
    const bool running = run != nullptr && run->phase == Phase::running;
    const Vec before = layout_.screen.size();
    layout_ = lay_out(canvas.screen_size(), tray_.unfolded());
    field_.facing.tall = layout_.format == Format::tall;
    const Box goal = fitted(running ? layout_.garden.grown(-2) : layout_.screen, field_.tiles());
    // It glides as the panels come and go, and then stands exactly still.
    const bool glides =
        phase_ && before == canvas.screen_size() && !within(field_.box.low, goal.low, 0.5);
    const double left = glides ? maths::exp(-canvas.dt() / gliding_seconds) : 0;
    field_.box = {goal.low + ((field_.box.low - goal.low) * left),
                  goal.high + ((field_.box.high - goal.high) * left)};
    field_.point_camera(canvas);
    return field_.facing;
  }

  void draw(const Frame<Towers>& frame, Canvas& canvas, Speaker& speaker,
            Preferences& preferences) {
    const auto* run = frame.find<Run>();
    const auto* hand = frame.find<Hand>(frame.me());
    const auto* progress = frame.find<Progress>(frame.me());
    const auto* taken = frame.find<Upgrades>();
    widgets_.begin_frame(canvas);
    if (run == nullptr || hand == nullptr || progress == nullptr || taken == nullptr) return;
    const Situation s{frame,  *run,   *hand,   *progress,   *taken,  layout_,
                      field_, canvas, speaker, preferences, widgets_};

    watch(s);
    if (run->phase == Phase::running) {
      draw_run(s);
    } else {
      if (over(*run)) ending_.draw(s);
      if (run->phase == Phase::lobby) draw_lobby(s);
      news_.draw(s, {layout_.screen.centre().x, bar_height + 4});
    }
    widgets_.end_frame(canvas, speaker);
  }

 private:
  static constexpr double gliding_seconds = 0.06;

  /// A gliding field may still lie under a panel. And where a page or the cards have just gone,
  /// the second half of a double click must build nothing.
  bool reaches_field(Vec press) const {
    const auto recent = [this](double then) { return now_ - then < Tray::dealing_seconds; };
    return layout_.garden.contains(press) && !recent(page_seen_at_) &&
           !(recent(tray_seen_at_) && last_tray_.contains(press));
  }

  /// A finger's cursor stays where it left the field, as a mouse that is let go would.
  std::optional<Vec> cursor_for(const Controls& controls) const {
    const Vec at = controls.screen_pointer();
    const bool on_field = field_.box.contains(at);
    if (controls.device() == Device::touch && !(on_field && controls.down(Key::mouse_left)))
      return cursor_;
    return on_field ? std::optional(field_.to_field(at)) : std::nullopt;
  }

  void watch(const Situation& s) {
    if (s.run.phase == Phase::running && starts_ != s.run.starts) {
      starts_ = s.run.starts;
      tray_.begin_run(s.hand);
      cursor_.reset();
      s.speaker.announce("Guard the honey in the " + std::string(stage_of(s.run.stage).name) + ".");
    }
    if (phase_ != s.run.phase && over(s.run)) ending_.open(s);
    if (!phase_ && s.run.phase == Phase::lobby) s.speaker.announce("You are in the lobby.");
    phase_ = s.run.phase;
    if (std::exchange(wave_, s.run.wave) != s.run.wave) remember_wave(s);

    now_ = s.now();
    if (s.run.phase != Phase::running) page_seen_at_ = now_;
    if (width(layout_.tray) > 0) {
      last_tray_ = layout_.tray;
      tray_seen_at_ = now_;
    }
    builder_.watch(s.frame, s.run, s.hand, layout_, field_);
    if (const auto objection = builder_.take_objection()) news_.refuse(s, *objection);
    news_.watch(s);
  }

  void draw_run(const Situation& s) {
    draw_building(s, builder_);
    draw_teammates_cursors(s);
    if (const auto cursor = cursor_for(s.canvas.controls()))
      draw_own_cursor(s, field_.to_screen(*cursor));

    for (const Box& panel : {layout_.dock, layout_.side, layout_.bar})
      draw_planks(s.screen(), panel);
    draw_status(s);
    draw_team(s, layout_.team, height(layout_.team));
    draw_queue(s, builder_);
    tray_.draw(s);

    Vec top{layout_.garden.centre().x, layout_.garden.low.y + 6};
    top.y += draw_boss_bar(s, top) + 4;
    news_.draw(s, top);
    hints_.draw(s, builder_);
    draw_way_home(s, way_home_in_a_run);
  }

  Layout layout_;
  Field field_;
  Pointer pointer_;
  Widgets widgets_;
  Builder builder_;
  Tray tray_;
  News news_;
  Hints hints_;
  Ending ending_;
  std::optional<Vec> cursor_;  ///< On the field, as last sent.
  std::optional<Phase> phase_;
  std::optional<decltype(Run::starts)> starts_;
  Box last_tray_;
  double now_ = 0, page_seen_at_ = 0, tray_seen_at_ = 0;
  int wave_ = 0;
};

}  // namespace towers::hud
