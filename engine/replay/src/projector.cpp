#include <tandem/replay/detail/projector.hpp>

#include <algorithm>

#include <tandem/replay/detail/view.hpp>
#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {
namespace {

bool has(const TableData& table, Id id) { return table.find(id) != TableData::absent; }

PlayerId first_seated(const World& world) {
  const TableData& seats = world.tables[player_table];
  PlayerId first;
  for (std::size_t i = seats.size(); i-- > 0;) {
    const PlayerId player = seats.head(i).id.player();
    if (!first || world.seat(first)->bot || !world.seat(player)->bot) first = player;
  }
  return first;
}

}  // namespace

Projector::Projector(Playback& playback, const Recording& recording)
    : playback_(&playback),
      recording_(&recording),
      before_(playback.server().game->tables),
      now_(before_),
      destroyed_(before_.tables),
      frame_(*playback.server().game) {
  cut();
}

void Projector::seek(Tick tick) {
  playback_->seek(tick);
  cut();
}

void Projector::watch(PlayerId viewer) {
  chosen_ = viewer;
  cut();
}

bool Projector::ended() const {
  return time_ >= static_cast<double>(recording_->last_tick()) || !playback_->problem().empty();
}

World Projector::view() {
  return view_of(playback_->server(), playback_->simulation(), playback_->world(), frame_.me);
}

void Projector::cut() {
  ++cuts_;
  const World& world = playback_->world();
  frame_ = FrameData{*playback_->server().game};
  frame_.me = chosen_ ? chosen_ : first_seated(world);
  frame_.room_code = recording_->label().room;
  time_ = static_cast<double>(world.tick);
  // A game may rely on it that only a seated player looks.
  before_ = now_ =
      world.seat(frame_.me) != nullptr ? view() : World{playback_->server().game->tables};
  existed_ = world.tables;
}

void Projector::note_tick() {
  World& world = playback_->world();
  Simulation& simulation = playback_->simulation();
  for (const Simulation::Event& event : simulation.events()) {
    if (event.to && event.to != frame_.me) continue;
    const std::size_t size = playback_->server().game->events[event.type].layout->size;
    frame_.events.push_back(
        {event.type, frame_.event_values.add(simulation.value_of(event), size)});
  }
  const Knowledge knowledge(playback_->server(), simulation, world, frame_.me);
  for (std::size_t t = first_game_table; t < destroyed_.size(); ++t) {
    const TableData& ended = simulation.destroyed()[t];
    for (std::size_t i = 0; i < ended.size(); ++i) {
      if (knowledge.covers(t, ended.head(i), ended.row(i)))
        destroyed_[t].put(ended.head(i), ended.row(i));
    }
  }
  // Of several ticks in one frame, only the last two are blended.
  if (static_cast<double>(world.tick) > time_ - 1) before_ = std::exchange(now_, view());
}

const FrameData& Projector::frame(double ticks, double dt) {
  const World& world = playback_->world();
  frame_.events.clear();
  frame_.event_values.clear();
  const double target = std::min(time_ + ticks, static_cast<double>(recording_->last_tick()));
  const auto seated = [&] { return world.seat(frame_.me) != nullptr; };
  const bool was_seated = seated();
  time_ = target;
  while (static_cast<double>(world.tick) < target && playback_->step()) {
    if (was_seated && seated()) note_tick();
  }
  const bool has_someone = chosen_ ? seated() : static_cast<bool>(first_seated(world));
  if (was_seated ? !seated() : has_someone) cut();

  frame_.dt = dt;
  frame_.speed = world.speed.factor();
  for (std::size_t t = first_game_table; t < frame_.tables.size(); ++t) {
    show(t);
    list_comings_and_goings(t);
    destroyed_[t].clear();
    existed_[t] = world.tables[t];
  }
  return frame_;
}

void Projector::show(std::size_t table) {
  ShownTable& shown = frame_.tables[table];
  const TableData& now = now_.tables[table];
  const TableData& before = before_.tables[table];
  const double back = std::clamp(static_cast<double>(now_.tick) - time_, 0.0, 0.999999);
  row_.resize(now.layout().size);
  shown.begin_frame();
  for (std::size_t i = 0; i < now.size(); ++i) {
    const std::size_t was = before.find(now.head(i).id);
    if (now.info().bulk || was == TableData::absent ||
        before.head(was).warps != now.head(i).warps) {
      shown.rows.append(now, i);
      continue;
    }
    blend_objects(now.layout(), now.row(i), before.row(was), back, row_.data());
    shown.rows.append(now.head(i), row_.data());
  }
  shown.find_changes();
}

void Projector::list_comings_and_goings(std::size_t table) {
  ShownTable& shown = frame_.tables[table];
  const auto appear = [&](const TableData& from, std::size_t i) {
    shown.appeared.append(from, i);
    shown.appearances.push_back(has(existed_[table], from.head(i).id) ? Appearance::entered_view
                                                                      : Appearance::spawned);
  };
  const auto vanish = [&](const TableData& from, std::size_t i, Removal why) {
    shown.vanished.append(from, i);
    shown.removals.push_back(why);
  };
  for (std::size_t i = 0; i < shown.rows.size(); ++i) {
    if (!has(shown.previous, shown.rows.head(i).id)) appear(shown.rows, i);
  }
  const TableData& destroyed = destroyed_[table];
  for (std::size_t i = 0; i < destroyed.size(); ++i) {
    if (has(shown.rows, destroyed.head(i).id)) continue;
    if (!has(shown.previous, destroyed.head(i).id)) appear(destroyed, i);
    vanish(destroyed, i, Removal::destroyed);
  }
  for (std::size_t i = 0; i < shown.previous.size(); ++i) {
    const Id id = shown.previous.head(i).id;
    if (!has(shown.rows, id) && !has(destroyed, id))
      vanish(shown.previous, i, Removal::out_of_view);
  }
}

}  // namespace tandem::detail
