#pragma once

#include <array>
#include <string>

#include <tandem/player/hosted_view.hpp>
#include <tandem/render/detail/devices.hpp>
#include <tandem/room/client.hpp>

namespace tandem::detail::host {

/// Shows over any game how its connection is doing, and where the server has the rows that are
/// drawn.
class NetOverlay {
 public:
  void toggle() { shown_ = !shown_; }
  /// Adds sliders that make the link worse. They are for a game's developer.
  void offer_sliders() { has_sliders_ = true; }

  void draw(Client& client, const FrameData& frame, const HostedView& view, Canvas& canvas,
            Devices& devices);

 private:
  /// Of the last whole second, as figures that change on every frame cannot be read.
  struct Readings {
    ClientCounters stats;
    double kb_down = 0;
    double kb_up = 0;
    double corrections = 0;
    double input_margin_ms = 0;
    double display_margin_ms = 0;
    std::string last_miss;
  };

  void read(const Client& client, double tick_ms, double dt);
  void draw_figures(Painter screen) const;
  void draw_clocks(Painter screen, ClientCounters now, double tick_ms) const;
  void draw_sliders(Painter screen, Client& client, const std::optional<Grip>& grip);

  bool shown_ = false;
  bool has_sliders_ = false;
  std::array<int, 3> sliders_{};
  Readings readings_;
  double since_reading_ = 0;
  double least_display_margin_ = 0;  ///< In ticks, since then.
};

}  // namespace tandem::detail::host
