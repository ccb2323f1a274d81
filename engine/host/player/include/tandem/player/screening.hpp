#pragma once

#include <array>
#include <optional>

#include <tandem/player/session.hpp>
#include <tandem/replay/detail/projector.hpp>

namespace tandem::detail::host {

/// Shows a playback with the game's own view.
class Screening {
 public:
  struct Row {
    std::size_t table = 0;
    Id id;
  };

  /// As a Projector, it needs a playback that has a world.
  Screening(Session::MakeView make_view, Platform& platform, detail::Playback& playback,
            const detail::Recording& recording);

  detail::Projector& projector() { return projector_; }
  Stage& stage() { return stage_; }

  /// Rings a row wherever it is, even if the viewer cannot see it. 0: the one that was missed; 1:
  /// the one that it was interacting with.
  void mark(std::size_t which, Row row) { marks_.at(which) = row; }

  /// Moves on by that many ticks, in `dt` seconds.
  Picture draw(const Display& display, double ticks, double dt);

 private:
  Session::MakeView make_view_;
  std::unique_ptr<HostedView> view_;
  int viewed_cut_ = 0;
  detail::Playback* playback_;
  detail::Projector projector_;
  Stage stage_;
  Preferences preferences_;
  std::array<std::optional<Row>, 2> marks_;
};

}  // namespace tandem::detail::host
