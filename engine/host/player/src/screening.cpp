#include <tandem/player/screening.hpp>

#include <utility>

#include <tandem/replay/detail/difference.hpp>

namespace tandem::detail::host {

Screening::Screening(Session::MakeView make_view, Platform& platform, detail::Playback& playback,
                     const detail::Recording& recording)
    : make_view_(std::move(make_view)),
      playback_(&playback),
      projector_(playback, recording),
      stage_(platform),
      preferences_(platform) {}

Picture Screening::draw(const Display& display, double ticks, double dt) {
  const FrameData& frame = projector_.frame(ticks, dt);
  // A view remembers what it has seen, and must not see it twice.
  if (std::exchange(viewed_cut_, projector_.cuts()) != projector_.cuts()) view_ = make_view_();
  Canvas& canvas = stage_.begin_frame(display, dt);
  const detail::World& world = playback_->world();
  if (world.seat(frame.me) == nullptr) return stage_.end_frame();
  view_->draw(frame, canvas, stage_.speaker(), preferences_);

  constexpr std::array<Colour, 2> mark_colours{colours::danger, Colour::hex(0xffd166)};
  for (std::size_t i = 0; i < marks_.size(); ++i) {
    const void* row = marks_[i] ? find_row(world, marks_[i]->table, marks_[i]->id) : nullptr;
    if (row == nullptr) continue;
    const TableInfo& table = world.tables[marks_[i]->table].info();
    if (!table.placed()) continue;
    const Vec at = canvas.to_screen(view_->drawn_at(table.place(marks_[i]->id, row)));
    const double radius = i == 0 ? 30 : 38;
    canvas.screen().circle(at, radius, mark_colours[i], {.outline = 2.5});
    canvas.screen().text(at + Vec{0, radius + 12}, table.layout->name,
                         {.size = 14, .colour = mark_colours[i], .bold = true});
  }
  return stage_.end_frame();
}

}  // namespace tandem::detail::host
