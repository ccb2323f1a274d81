#include "display.hpp"

#include <algorithm>
#include <utility>

#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {
namespace {

/// Longer than the server can take to confirm or deny an end.
constexpr Duration ends_remembered = 5s;

void note_appeared(ShownTable& shown, const RowHead& head, const void* row, Appearance how) {
  shown.appeared.append(head, row);
  shown.appearances.push_back(how);
}

void note_vanished(ShownTable& shown, const RowHead& head, const void* row, Removal why) {
  shown.vanished.append(head, row);
  shown.removals.push_back(why);
}

Appearance appearance(bool spawned) {
  return spawned ? Appearance::spawned : Appearance::entered_view;
}

}  // namespace

TableDisplay::TableDisplay(const GameInfo& game, std::size_t table, PlayerId me, Mirror& mirror,
                           Predictor& predictor, Reporter& reporter)
    : info_(&game.tables[table]),
      table_(table),
      me_(me),
      mirror_(&mirror),
      predictor_(&predictor),
      reporter_(&reporter),
      reach_{static_cast<double>(game.settings.ticks_per_snapshot()),
             to_seconds(longest_extrapolation) * game.settings.tick_rate},
      smoothing_(*info_, game.settings),
      extrapolated_(*info_),
      previously_extrapolated_(*info_),
      row_(info_->layout->size),
      other_row_(info_->layout->size) {}

bool TableDisplay::shows_now(PlayerId owner) const {
  return owner == me_ || info_->show == Show::now;
}

bool TableDisplay::shows_predicted(const RowHead& head) const {
  return info_->bulk || (head.simulated && shows_now(head.owner));
}

bool TableDisplay::led_by_prediction(const Track& track) const {
  const Track::Sample& newest = track.newest();
  return newest.exact && predicted_by(*info_, newest.owner, me_) && shows_now(newest.owner);
}

double TableDisplay::tick_for_tracks(const Moment& moment) const {
  return info_->show == Show::now ? moment.input_tick : moment.display_tick;
}

bool TableDisplay::has_ended(Id id) const {
  return std::any_of(ended_.begin(), ended_.end(), [id](const Ended& e) { return e.id == id; });
}

void TableDisplay::read_predicted(const Predictor::Line& line, std::size_t index, double input_tick,
                                  void* row) const {
  const TableData& now = line.now.tables[table_];
  const TableData& before = line.before.tables[table_];
  const std::size_t earlier = before.find(now.head(index).id);
  const bool continues =
      earlier != TableData::absent && before.head(earlier).warps == now.head(index).warps;
  // Blending backwards gives fields that cannot blend their newest values at once.
  const double back = std::clamp(static_cast<double>(line.now.tick) - input_tick, 0.0, 0.999999);
  blend_objects(*info_->layout, now.row(index), continues ? before.row(earlier) : now.row(index),
                back, row);
}

void TableDisplay::absorb_correction(const Moment& moment) {
  smoothing_.forget_finished(moment.now);
  if (info_->bulk || info_->predict == Predict::none) return;
  const TableData& truth = predictor_->line().now.tables[table_];
  const TableData& guess = predictor_->superseded().now.tables[table_];
  for (std::size_t i = 0; i < truth.size(); ++i) {
    const RowHead& head = truth.head(i);
    const std::size_t guessed = shows_predicted(head) ? guess.find(head.id) : TableData::absent;
    if (guessed == TableData::absent || !guess.head(guessed).simulated) continue;
    if (guess.head(guessed).warps != head.warps) continue;
    read_predicted(predictor_->superseded(), guessed, moment.input_tick, other_row_.data());
    read_predicted(predictor_->line(), i, moment.input_tick, row_.data());
    smoothing_.correct(head.id, other_row_.data(), row_.data(), moment.now);
  }
}

bool TableDisplay::show(const Moment& moment, ShownTable& shown) {
  shown.begin_frame();
  std::swap(sources_, previous_sources_);
  sources_.clear();
  std::swap(extrapolated_, previously_extrapolated_);
  extrapolated_.clear();
  smoothing_.forget_finished(moment.now);
  std::erase_if(ended_, [&](const Ended& e) { return moment.now - e.when > ends_remembered; });

  // Both lists are in id order. Where both have a row, the prediction is shown.
  const TableData& predicted = predictor_->line().now.tables[table_];
  std::size_t next = 0;
  bool starved = false;
  for (const Timeline::Filed& filed : mirror_->timeline().tracks(table_)) {
    Track& track = *filed.track;
    for (; next < predicted.size() && predicted.head(next).id <= track.id; ++next) {
      add_predicted(next, moment, shown);
    }
    const std::size_t count = shown.rows.size();
    if (count == 0 || shown.rows.head(count - 1).id != track.id) {
      starved |= add_tracked(track, moment, shown);
    } else if (sources_.back().predicted) {
      track.displayed = true;
    }
  }
  for (; next < predicted.size(); ++next) add_predicted(next, moment, shown);

  list_comings_and_goings(moment, shown);
  list_fleeting(moment, shown);
  shown.find_changes();
  previous_moment_ = moment;
  return starved;
}

void TableDisplay::add_predicted(std::size_t index, const Moment& moment, ShownTable& shown) {
  const TableData& predicted = predictor_->line().now.tables[table_];
  const RowHead& head = predicted.head(index);
  if (!shows_predicted(head)) return;
  const std::size_t was = shown.previous.find(head.id);

  Source source{.predicted = true};
  if (was == TableData::absent) {
    const Track* track = mirror_->timeline().find(table_, head.id);
    const bool confirmed =
        predictor_->confirmed().tables[table_].find(head.id) != TableData::absent;
    source.how = appearance(track != nullptr
                                ? track->spawned
                                : !confirmed || mirror_->bulk().began_or_ended(table_, head.id));
    if (std::erase_if(ended_, [&](const Ended& e) { return e.id == head.id; }) > 0) {
      source.how = Appearance::restored;
    }
  }
  sources_.push_back(source);
  if (info_->bulk) return shown.rows.append(predicted, index);

  if (was == TableData::absent || shown.previous.head(was).warps != head.warps)
    smoothing_.cancel(head.id);
  read_predicted(predictor_->line(), index, moment.input_tick, row_.data());
  smoothing_.apply(head.id, row_.data(), moment.now);
  shown.rows.append(head, row_.data());
}

bool TableDisplay::add_tracked(Track& track, const Moment& moment, ShownTable& shown) {
  const double tick = tick_for_tracks(moment);
  const std::size_t was = shown.previous.find(track.id);
  const bool was_tracked = was != TableData::absent && !previous_sources_[was].predicted &&
                           previous_sources_[was].life == track.slot;
  // A display clock that jumps back brings no row back to life, and takes none away.
  if (tick >= static_cast<double>(track.ends)) return false;
  if (!was_tracked && (tick < static_cast<double>(track.begins) || led_by_prediction(track)))
    return false;
  if (was == TableData::absent && track.displayed && track.ends != Track::never) return false;

  const Layout& layout = *info_->layout;
  const std::size_t guessed = previously_extrapolated_.find(track.id);
  if (was_tracked && guessed != TableData::absent) {
    track.read(layout, tick_for_tracks(previous_moment_), reach_, row_.data());
    smoothing_.correct(track.id, previously_extrapolated_.row(guessed), row_.data(),
                       previous_moment_.now);
    report_guess(track, previously_extrapolated_.row(guessed), previous_sources_[was].newest);
  }
  const Track::Sample& from = track.read(layout, tick, reach_, row_.data());
  const RowHead head{.id = track.id, .owner = from.owner, .warps = from.warps};
  if (was == TableData::absent || shown.previous.head(was).warps != head.warps)
    smoothing_.cancel(head.id);
  if (tick > static_cast<double>(track.newest().tick)) extrapolated_.append(head, row_.data());
  smoothing_.apply(head.id, row_.data(), moment.now);

  shown.rows.append(head, row_.data());
  sources_.push_back(
      {.life = track.slot, .how = appearance(track.spawned), .newest = track.newest().tick});
  track.displayed = true;
  return info_->show == Show::past && tick > static_cast<double>(track.listed) && !track.destroyed;
}

void TableDisplay::report_guess(const Track& track, const void* shown, Tick from) {
  for (const Leaf* axis = info_->position; axis != nullptr && axis < info_->position + 2; ++axis) {
    const std::int32_t guess = axis->load(shown);
    const std::int32_t truth = axis->load(row_.data());
    // Rounding to the grid is enough to be this far off.
    if (std::abs(std::int64_t{truth} - guess) <= 2 * axis->draw_step) continue;
    const auto tick = static_cast<Tick>(tick_for_tracks(previous_moment_)) + 1;
    reporter_->note_guess({table_, track.id,
                           static_cast<std::size_t>(axis - info_->layout->leaves.data()), from,
                           std::max(tick, from), guess, truth});
  }
}

void TableDisplay::list_comings_and_goings(const Moment& moment, ShownTable& shown) {
  std::size_t was = 0;
  for (std::size_t now = 0; now < shown.rows.size(); ++now) {
    const RowHead& head = shown.rows.head(now);
    while (was < shown.previous.size() && shown.previous.head(was).id < head.id) {
      list_vanished(was++, moment, shown);
    }
    if (was < shown.previous.size() && shown.previous.head(was).id == head.id) {
      const Source& before = previous_sources_[was++];
      const Source& source = sources_[now];
      if (before.predicted || source.predicted || before.life == source.life) continue;
      list_vanished(was - 1, moment, shown);  // Its key has a new row.
    }
    note_appeared(shown, head, shown.rows.row(now), sources_[now].how);
  }
  while (was < shown.previous.size()) list_vanished(was++, moment, shown);
}

void TableDisplay::list_vanished(std::size_t was, const Moment& moment, ShownTable& shown) {
  const RowHead& head = shown.previous.head(was);
  const Source& source = previous_sources_[was];
  const Track* track = source.predicted ? mirror_->timeline().find(table_, head.id)
                                        : mirror_->timeline().find(table_, head.id, source.life);
  const TableData& foreseen = predictor_->destroyed()[table_];
  const std::size_t end = source.predicted ? foreseen.find(head.id) : TableData::absent;

  const void* row = shown.previous.row(was);
  Removal why = Removal::out_of_view;
  if (track != nullptr && track->destroyed) {
    why = Removal::destroyed;
    row = track->newest_row();
  } else if (end != TableData::absent) {
    why = Removal::destroyed;
    row = foreseen.row(end);
  } else if (info_->bulk && mirror_->bulk().began_or_ended(table_, head.id)) {
    why = Removal::destroyed;
  } else if (source.predicted && track == nullptr && space_of(head.id) == IdSpace::predicted) {
    why = Removal::mispredicted;
  }
  if (source.predicted && why != Removal::out_of_view) ended_.push_back({head.id, moment.now});
  note_vanished(shown, head, row, why);
}

void TableDisplay::list_fleeting(const Moment& moment, ShownTable& shown) {
  const auto list = [&](const RowHead& head, const void* row, Appearance how) {
    note_appeared(shown, head, row, how);
    note_vanished(shown, head, row, Removal::destroyed);
  };

  TableData& foreseen = predictor_->destroyed()[table_];
  for (std::size_t i = 0; i < foreseen.size(); ++i) {
    const RowHead& head = foreseen.head(i);
    if (!shows_predicted(head) || has_ended(head.id) ||
        shown.rows.find(head.id) != TableData::absent)
      continue;
    const Track* track = mirror_->timeline().find(table_, head.id);
    if (track != nullptr && track->displayed) continue;
    list(head, foreseen.row(i), Appearance::spawned);
    ended_.push_back({head.id, moment.now});
  }
  foreseen.clear();

  for (const Timeline::Filed& filed : mirror_->timeline().tracks(table_)) {
    Track& track = *filed.track;
    if (!track.destroyed || track.displayed) continue;
    const bool led = led_by_prediction(track);
    if (!led && tick_for_tracks(moment) < static_cast<double>(track.ends)) continue;
    track.displayed = true;
    if (led && has_ended(track.id)) continue;
    list({.id = track.id, .owner = track.newest().owner}, track.newest_row(),
         appearance(track.spawned));
    if (led) ended_.push_back({track.id, moment.now});
  }
}

}  // namespace tandem::detail
