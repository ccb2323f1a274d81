#include <tandem/player/net_overlay.hpp>

#include <algorithm>
#include <cmath>

#include <tandem/replay/detail/difference.hpp>

namespace tandem::detail::host {
namespace {

// The panel, in points, below the page's buttons.
constexpr double left = 24;
constexpr double right = 312;
constexpr double top = 84;
constexpr double line_height = 19;
constexpr double clocks_top = top + (5.5 * line_height);
constexpr double sliders_top = clocks_top + (4.7 * line_height);
constexpr double slider_height = 26;
constexpr double track_left = left + 58;
constexpr double track_right = right - 66;

constexpr Colour ghost_colour = Colour::hex(0xffd166);
constexpr int most_ghosts = 200;

struct Slider {
  const char* name;
  const char* unit;
  int step;
  int steps;
};
constexpr std::array<Slider, 3> sliders{
    {{"Delay", " ms", 10, 50}, {"Jitter", " ms", 5, 20}, {"Loss", "%", 1, 30}}};

std::string whole(double value) { return decimal(std::rint(value)); }
std::string signed_whole(double value) {
  return std::string(value < 0 ? "" : "+").append(whole(value));
}
std::string tenths(double value) { return decimal(std::rint(value * 10) / 10); }

void write(Painter screen, Vec at, std::string_view text, Align align, Colour colour) {
  screen.text(at, text,
              {.size = 13, .colour = colour, .align = align, .max_width = 210, .shadow = false});
}

void write_line(Painter screen, double y, std::string_view name, std::string_view value,
                Colour colour = colours::mist) {
  write(screen, {left, y}, name, Align::left, colour);
  write(screen, {right, y}, value, Align::right, colours::white);
}

/// Rings each drawn row where the newest snapshot has it; the player's own most of all.
void draw_ghosts(const detail::World& server, const FrameData& frame, const HostedView& view,
                 Canvas& canvas) {
  Painter screen = canvas.screen();
  int others = 0;
  for (std::size_t t = first_game_table; t < frame.tables.size(); ++t) {
    const detail::TableData& shown = frame.tables[t].rows;
    const auto place = [&](const detail::TableData& table, std::size_t i) {
      return canvas.to_screen(view.drawn_at(shown.info().place(table.head(i).id, table.row(i))));
    };
    for (std::size_t i = 0; shown.info().position != nullptr && i < shown.size(); ++i) {
      const std::size_t index = server.tables[t].find(shown.head(i).id);
      if (index == detail::TableData::absent) continue;
      const Vec drawn = place(shown, i);
      const Vec truth = place(server.tables[t], index);
      const bool own = shown.head(i).owner == frame.me && shown.info().predict != Predict::none;
      if (!own && (within(drawn, truth, 1) || ++others > most_ghosts)) continue;
      const Colour colour = ghost_colour.faded(own ? 1 : 0.45);
      screen.line(drawn, truth, 1, colour);
      screen.circle(truth, own ? 14 : 7, colour, {.outline = own ? 2.0 : 1.0});
    }
  }
}

}  // namespace

void NetOverlay::draw(Client& client, const FrameData& frame, const HostedView& view,
                      Canvas& canvas, Devices& devices) {
  const double tick_ms = 1000.0 / view.game().settings.tick_rate;
  read(client, tick_ms, frame.dt);
  if (!shown_) return;
  draw_ghosts(client.confirmed_world(), frame, view, canvas);

  const double bottom = sliders_top + (has_sliders_ ? 2.7 * slider_height : -8);
  const Box panel{{left - 12, top - 20}, {right + 12, bottom}};
  Painter screen = canvas.screen();
  screen.box((panel.low + panel.high) / 2, panel.high - panel.low, colours::night.faded(0.88),
             {.corner = 10});
  draw_figures(screen);
  draw_clocks(screen, client.stats(), tick_ms);
  if (!has_sliders_) return;
  const Box zone{{panel.low.x, sliders_top - (slider_height / 2)}, panel.high};
  draw_sliders(screen, client, devices.reserve(zone));
}

void NetOverlay::read(const Client& client, double tick_ms, double dt) {
  const ClientCounters& now = client.stats();
  const double margin = static_cast<double>(now.newest_snapshot) - now.display_tick;
  least_display_margin_ = since_reading_ == 0 ? margin : std::min(least_display_margin_, margin);
  since_reading_ += dt;
  if (since_reading_ < 1) return;

  const auto rate = [&](std::uint64_t ClientCounters::* counter) {
    return static_cast<double>(now.*counter - readings_.stats.*counter) / since_reading_;
  };
  readings_.kb_down = rate(&ClientCounters::bytes_down) / 1000;
  readings_.kb_up = rate(&ClientCounters::bytes_up) / 1000;
  readings_.corrections = rate(&ClientCounters::corrections);
  if (const double samples = rate(&ClientCounters::input_margin_samples) * since_reading_;
      samples > 0) {
    readings_.input_margin_ms =
        to_ms(now.input_margin_sum - readings_.stats.input_margin_sum) / samples;
  }
  readings_.display_margin_ms = least_display_margin_ * tick_ms;
  if (shown_) {
    for (const Miss& miss : client.misses()) {
      if (!miss.own) continue;
      readings_.last_miss = miss.table + " " + miss.field;
      if (miss.size != 0) readings_.last_miss += " by " + decimal(miss.size);
    }
  }
  readings_.stats = now;
  since_reading_ = 0;
}

void NetOverlay::draw_figures(Painter screen) const {
  const ClientCounters& stats = readings_.stats;
  double y = top - line_height;
  const auto line = [&](std::string_view name, std::string_view value) {
    write_line(screen, y += line_height, name, value);
  };
  line("Round trip", whole(to_ms(stats.rtt)) + " ± " + whole(to_ms(stats.jitter)) + " ms");
  line("Loss", tenths(stats.loss * 100) + "%");
  line("Down, up", tenths(readings_.kb_down) + ", " + tenths(readings_.kb_up) + " KB/s");
  line("Corrections", whole(readings_.corrections) + " a second, " +
                          whole(static_cast<double>(stats.corrections)) + " in all");
  line("Last miss", readings_.last_miss.empty() ? "none" : readings_.last_miss.c_str());
}

void NetOverlay::draw_clocks(Painter screen, ClientCounters now, double tick_ms) const {
  // Input is sampled for the tick that its clock is about to reach.
  ClientCounters stats = readings_.stats;
  ++stats.input_tick;
  ++now.input_tick;
  const double middle = (left + right) / 2;
  const double reach_ms = std::max({250.0, (now.input_tick - now.server_tick) * tick_ms,
                                    (now.server_tick - now.display_tick) * tick_ms});
  screen.line({left, clocks_top}, {right, clocks_top}, 1, colours::mist.faded(0.5));
  double y = clocks_top;
  const auto clock = [&](std::string_view name, double ClientCounters::* tick, Colour colour,
                         const std::string& margin) {
    const double ahead_ms = (now.*tick - now.server_tick) * tick_ms;
    screen.circle({middle + ((right - middle) * ahead_ms / reach_ms), clocks_top}, 4, colour);
    y += line_height;
    write_line(screen, y, name, margin, colour);
    write(screen, {left + 58, y}, whole(stats.*tick), Align::left, colour);
  };
  const auto margin = [&](double ClientCounters::* tick, double spare_ms) {
    const double ms = (stats.*tick - stats.server_tick) * tick_ms;
    return signed_whole(ms) + " ms, " + whole(std::abs(spare_ms)) +
           (spare_ms < 0 ? " short" : " to spare");
  };
  clock("Input", &ClientCounters::input_tick, colours::accent,
        margin(&ClientCounters::input_tick, readings_.input_margin_ms));
  clock("Server", &ClientCounters::server_tick, ghost_colour,
        "at " + whole(stats.pace * 100) + "% speed");
  clock("Display", &ClientCounters::display_tick, colours::white,
        margin(&ClientCounters::display_tick, readings_.display_margin_ms));
}

void NetOverlay::draw_sliders(Painter screen, Client& client, const std::optional<Grip>& grip) {
  constexpr double length = track_right - track_left;
  for (std::size_t i = 0; i < sliders.size(); ++i) {
    const Slider& slider = sliders[i];
    const double y = sliders_top + (static_cast<double>(i) * slider_height);
    if (grip && std::abs(grip->origin.y - y) < slider_height / 2) {
      const double share = maths::clamp((grip->at.x - track_left) / length, 0, 1);
      sliders_[i] = slider.step * static_cast<int>(std::rint(share * slider.steps));
    }
    const Vec knob{track_left + (length * sliders_[i] / (slider.step * slider.steps)), y};
    write_line(screen, y, slider.name, signed_whole(sliders_[i]) + slider.unit);
    screen.line({track_left, y}, {track_right, y}, 3, colours::mist.faded(0.3));
    screen.line({track_left, y}, knob, 3, colours::accent);
    screen.circle(knob, 7, colours::accent);
  }
  client.set_weather({.rtt = sliders_[0] * 1ms,
                      .jitter = sliders_[1] * 1ms,
                      .loss_percent = static_cast<double>(sliders_[2])});
}

}  // namespace tandem::detail::host
