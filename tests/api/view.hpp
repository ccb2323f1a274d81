#pragma once

#include <tandem/view.hpp>

#include "rules.hpp"

namespace fair {

inline constexpr std::array every_key{Key::a,
                                      Key::b,
                                      Key::c,
                                      Key::d,
                                      Key::e,
                                      Key::f,
                                      Key::g,
                                      Key::h,
                                      Key::i,
                                      Key::j,
                                      Key::k,
                                      Key::l,
                                      Key::m,
                                      Key::n,
                                      Key::o,
                                      Key::p,
                                      Key::q,
                                      Key::r,
                                      Key::s,
                                      Key::t,
                                      Key::u,
                                      Key::v,
                                      Key::w,
                                      Key::x,
                                      Key::y,
                                      Key::z,
                                      Key::digit1,
                                      Key::digit2,
                                      Key::digit3,
                                      Key::digit4,
                                      Key::digit5,
                                      Key::digit6,
                                      Key::digit7,
                                      Key::digit8,
                                      Key::digit9,
                                      Key::digit0,
                                      Key::enter,
                                      Key::escape,
                                      Key::backspace,
                                      Key::tab,
                                      Key::space,
                                      Key::f3,
                                      Key::right,
                                      Key::left,
                                      Key::down,
                                      Key::up,
                                      Key::control,
                                      Key::shift,
                                      Key::mouse_left,
                                      Key::mouse_middle,
                                      Key::mouse_right,
                                      Key::aim_finger,
                                      Key::pad_south,
                                      Key::pad_east,
                                      Key::pad_west,
                                      Key::pad_north,
                                      Key::pad_left_bumper,
                                      Key::pad_right_bumper,
                                      Key::pad_left_trigger,
                                      Key::pad_right_trigger,
                                      Key::pad_select,
                                      Key::pad_start,
                                      Key::pad_left_stick,
                                      Key::pad_right_stick,
                                      Key::pad_up,
                                      Key::pad_down,
                                      Key::pad_left,
                                      Key::pad_right};

class FairView {
 public:
  Input input(const Controls& controls, Outbox<Fair>& outbox) {
    if (buttons_.pressed(controls) || controls.wheel() != 0) outbox.send(Hop{});
    if (const auto line = controls.typed()) outbox.send(Go{*line});
    asks_ = controls.pressed(Key::enter) && !controls.typing();
    busy_ = std::ranges::any_of(every_key, [&](Key key) { return controls.down(key); });
    aim_ = controls.aim() + controls.aim(controls.pointer()) + controls.aim_stick() +
           controls.stick_without_touch();
    const bool on_button =
        buttons_.at(controls.screen_press()) || buttons_.at(controls.screen_pointer());
    return {controls.stick(), controls.firing() && !on_button};
  }

  void draw(const Frame<Fair>& frame, Canvas& canvas, Speaker& speaker, Preferences& preferences) {
    aim_camera(frame, canvas);
    light(canvas);
    draw_world(frame, canvas);
    draw_screen(frame, canvas);
    play_effects(frame, canvas, speaker);
    const std::array lessons{
        ui::Lesson{.name = "hop", .text = "Hop", .done = busy_, .apt = true, .seconds = 5}};
    if (const std::optional<ui::Advice> advice =
            coach_.teach(lessons, canvas, speaker, preferences))
      ui::hint(canvas, advice->lesson.text, advice->opacity);
    preferences.set("frames", preferences.get("frames", 0) + 1);
  }

  Vec drawn_at(Vec place) const { return place; }

 private:
  struct Gait {
    double seconds = 0;
  };

  static void aim_camera(const Frame<Fair>& frame, Canvas& canvas) {
    canvas.fit({}, {400, 300});
    canvas.look_at({}, 300);
    if (const Visitor* me = frame.find<Visitor>(frame.me())) canvas.follow(me->pos, 300);
    canvas.effect_speed(frame.speed());
    canvas.background(Colour{.red = 0, .green = 0.05F, .blue = 0.1F, .alpha = 1});
  }

  static void light(Canvas& canvas) {
    canvas.haze(Haze{.density = 0.5, .clouds = 0.5});
    canvas.light(Light{.at = {0, -80},
                       .colour = colours::white,
                       .strength = 1,
                       .reach = 300,
                       .radius = 9,
                       .shadows = true});
    canvas.body(Shape::circle({300, 0}, 10), Surface{.colour = colours::mist,
                                                     .glow = 0.2,
                                                     .bevel = 3,
                                                     .outline = 1,
                                                     .outline_colour = colours::black,
                                                     .accent = colours::accent,
                                                     .patches = 0.1,
                                                     .bands = 0.1,
                                                     .veins = 0.1,
                                                     .craters = 0.1,
                                                     .angle = 1,
                                                     .seed = 2,
                                                     .shadow = 1});
  }

  void draw_world(const Frame<Fair>& frame, Canvas& canvas) {
    ui::starfield(canvas);
    ui::arena(canvas, {}, {400, 300});
    for (const auto [id, owner, row, look] : gaits_.of(frame)) {
      look.seconds += frame.dt();
      canvas.trail(row.pos, 2, colour_of(owner));
      canvas.circle(row.pos, 4, colour_of(owner),
                    Style{.outline = 1, .glow = 3, .corner = 0, .additive = busy_});
      canvas.arc(row.pos, 7, gaits_.find(id)->seconds, 2, 1, colours::accent);
      canvas.line(row.pos, row.pos + aim_, 1, colours::white);
      ui::name_tag(canvas, row.pos, 4, ui::isolated("Visitor"), 1, colour_of(owner));
    }
    for (const auto [id, owner, kite] : frame.near<Kite>(canvas.in_view().centre(), 500)) {
      canvas.glow(kite.pos, 9, mix(colours::danger, Colour::hex(0xffd75e), 0.5).faded(0.5));
      for (const std::span<const Vec> outline :
           {std::span<const Vec>(shapes::dart), {shapes::diamond}, {shapes::triangle}})
        canvas.shape(outline, kite.pos, 5, canvas.seconds(), colours::panel);
      canvas.polygon(shapes::triangle, colours::night);
    }
  }

  void draw_screen(const Frame<Fair>& frame, Canvas& canvas) {
    const Painter screen = canvas.screen();
    const Controls& controls = canvas.controls();
    const Box all = Box::at({}, canvas.screen_size());
    const Box button = ui::page_buttons.moved({0, 70});
    ui::letterbox(canvas, all);
    ui::plate(screen, button.centre(), button.size());
    ui::button(screen, button, "Hop");
    screen.box(button, colours::panel.faded(controls.hovers(button) ? 1 : 0.5));
    ui::bar(screen, ui::border_point(all.grown(-30), canvas.to_screen(canvas.to_world({}))),
            {40, 4}, ui::fade(canvas.dt(), 1), colours::accent);
    buttons_.clear();
    buttons_.add(button, 1, digit_key(0));
    controls.touch_zone(button, Key::digit1);
    if (controls.device() == Device::touch)
      canvas.touch_button(all.high - Vec{50, 50}, 30, "Toss", Key::space);

    const TextStyle style{.size = 14,
                          .colour = colours::white,
                          .align = Align::left,
                          .bold = true,
                          .max_width = 150,
                          .shadow = false};
    const std::string status =
        ui::clock(canvas.seconds()) + " at zoom " + ui::number(canvas.zoom());
    for (const std::string_view line : screen.wrap(status, style))
      screen.text(button.centre() - Vec{screen.text_width(line, style) / 2, 0}, line, style);
    const std::array code{
        ui::Phrase{.text = std::string(frame.room_code()), .colour = colours::mist}};
    ui::caption(screen, {all.centre().x, 20}, code, {.align = Align::centre});
    if (asks_) canvas.ask_text(TextRequest{.prompt = "Where to?", .max_bytes = 32});

    for (const Greeting& greeting : frame.events<Greeting>())
      feed_.add({{std::string(greeting.words)}});
    if (!frame.events<TurnedBack>().empty()) feed_.clear();
    feed_.draw(canvas, {all.high.x - 10, 200}, ui::Feed::max_lines, {.align = Align::right});
    ui::Ranking ranking;
    for (const auto [id, owner, purse] : frame.all<Purse>())
      ranking.add("You", purse.coins, colour_of(owner), true);
    ranking.draw(canvas);
    ui::controls_hint(canvas);
    ui::hint(canvas, controls.by_device("Keys", "Fingers", "Sticks"),
             canvas.seconds() > 10 ? 1 : 0);
  }

  static void play_effects(const Frame<Fair>& frame, Canvas& canvas, Speaker& speaker) {
    for (const Appeared<Ball> ball : frame.appeared<Ball>()) {
      if (ball.how == Appearance::spawned) speaker.play(sounds::shot, ball.row.pos);
      if (ball.how == Appearance::entered_view) canvas.ripple(ball.row.pos, 6, colours::mist);
      if (ball.how == Appearance::restored) canvas.flash(ball.row.pos, 6);
    }
    for (const Vanished<Ball> ball : frame.vanished<Ball>()) {
      if (ball.why == Removal::out_of_view || ball.why == Removal::mispredicted) continue;
      if (ball.why == Removal::destroyed) canvas.explosion(ball.row.pos, 6, colour_of(ball.owner));
      canvas.burst(
          ball.row.pos, colours::white,
          Burst{.count = 4, .speed = 30, .size = 1, .seconds = 0.3, .heading = 0, .spread = 1});
    }
    for (const Changed<Visitor> visitor : frame.changed<Visitor>()) {
      if (visitor.now.hits.since(visitor.was.hits) == 0) continue;
      canvas.float_text(visitor.now.pos, "Ouch", colours::danger);
      canvas.flash_screen(colours::danger);
      canvas.shake(4);
      for (const Sound& sound :
           {sounds::hit, sounds::explosion, sounds::chime, sounds::fanfare, sounds::click})
        speaker.play(sound);
      for (const Wave wave : {Wave::sine, Wave::triangle, Wave::square, Wave::saw}) {
        speaker.play({.wave = wave,
                      .pitch = 300,
                      .glide = 2,
                      .seconds = 0.1,
                      .volume = 0.2,
                      .noise = 0.1,
                      .brightness = 900,
                      .notes = 2,
                      .interval = 1.5});
      }
      speaker.vibrate(20ms);
      speaker.announce("Ouch");
    }
  }

  Looks<Visitor, Gait> gaits_;
  ui::Buttons<int> buttons_;
  ui::Feed feed_;
  ui::Coach coach_;
  Vec aim_;
  bool asks_ = false;
  bool busy_ = false;
};

// A limit may grow, but never shrink.
static_assert(max_lights >= 32 && max_bodies >= 128 && Painter::max_corners >= 64);
static_assert(Painter::max_text_bytes >= 256 && TextRequest::most_bytes >= 1024);
static_assert(Preferences::max_key_bytes >= 64 && ui::Ranking::max_rows >= 6 &&
              ui::Feed::seconds > 0);
static_assert(Speaker::max_sounds_per_frame >= 6 && Speaker::max_vibration >= 1s);
static_assert(Speaker::max_announcements_per_frame >= 4 && Speaker::max_announcement_bytes >= 256);
static_assert(Device::keyboard != Device::gamepad);

}  // namespace fair
