#include "session.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "messages.hpp"

namespace tandem::detail {
namespace {

/// The server's messages include whole bulk rows.
constexpr std::size_t max_incoming_message = ReliableSender::max_backlog_bytes;
/// Datagrams of commands that may follow one of input.
constexpr int command_burst = 2;
/// Corrections before this are part of joining.
constexpr Duration settling_time = 1s;

/// An idle client speaks when it is spoken to, or after this long.
constexpr Duration longest_silence = 2s;

Clocks::Rates rates_of(const Settings& settings, bool local) {
  return {settings.tick_rate, settings.ticks_per_input(), settings.ticks_per_snapshot(),
          local ? 0ms : settings.delay_ms * 1ms, local ? 1 : 2};
}

}  // namespace

Session::Session(const GameInfo& game, Transport& transport, const ClientOptions& options,
                 ClientCounters& stats, const Welcome& welcome, Duration rtt, Time now)
    : game_(&game),
      options_(&options),
      stats_(&stats),
      began_(now),
      earlier_(stats),
      sections_(game),
      link_(transport, max_incoming_message, options.first_sequence),
      clocks_(rates_of(game.settings, options.local),
              static_cast<double>(welcome.tick) + (welcome.tick_fraction / 256.0), rtt, now),
      uplink_(game),
      mirror_(sections_, welcome.player, welcome.tick, welcome.seed),
      predictor_(game, welcome.player, uplink_.tape()),
      reporter_(game, welcome.wants_reports ? &link_ : nullptr, options.report_interval, now),
      frame_(game) {
  stats.player = welcome.player;
  ++stats.sessions;
  frame_.me = welcome.player;
  frame_.room_code = welcome.room_code;
  link_.sample_rtt(rtt);
  if (predictor_.active() || options.follow_rows) mirror_.follow_rows();
}

bool Session::receive(BitReader& in, Time now) {
  const std::optional<Link::Incoming> incoming = link_.open(in, now);
  if (!incoming) return false;
  for (const Link::Sequence sequence : link_.newly_acknowledged()) uplink_.acknowledge(sequence);
  while (in.ok() && link_.receive_reliable(incoming_)) {
    if (!read_message(incoming_)) in.fail();
  }
  // An idle client has sent nothing to acknowledge.
  const bool answered = !expects_answers() || !link_.newly_acknowledged().empty();
  if (!in.ok() || (incoming->has_payload && !read_snapshot(in, now))) return answered;
  link_.accept(incoming->sequence, now);
  if (link_.acks_owed() >= Link::max_acks_owed) link_.send(nullptr, now);
  return answered;
}

Duration Session::patience() const {
  // Either way, enough to lose two answers in a row.
  if (!expects_answers()) return 4200ms;
  const Settings& settings = game_->settings;
  const int ticks = std::max(settings.ticks_per_snapshot(), settings.ticks_per_input());
  return from_seconds(3.0 * ticks / settings.tick_rate / clocks_.pace()) + (4 * link_.jitter()) +
         120ms;
}

bool Session::read_snapshot(BitReader& in, Time now) {
  // The display may be about to step back a little, and confirmation may lag behind it.
  const Tick horizon = static_cast<Tick>(clocks_.display_tick()) - sections_.tick_of(2);
  const World* confirmed = mirror_.confirmed();
  const SnapshotReader::Result result =
      mirror_.read(in, confirmed != nullptr ? std::min(horizon, confirmed->tick) : horizon);
  if (result == SnapshotReader::Result::malformed) in.fail();
  if (result == SnapshotReader::Result::mismatch) {
    ++stats_->checked;
    ++stats_->mismatches;
    if (std::exchange(forgot_at_, newest_snapshot_ + 1) != newest_snapshot_ + 1) {
      outgoing_.clear();
      outgoing_.bits(static_cast<std::uint64_t>(ToServer::forget_baselines), 2);
      link_.send_reliable(outgoing_.data());
    }
  }
  if (result != SnapshotReader::Result::decoded) return false;

  const DecodedPart& part = mirror_.reader().part();
  stats_->checked += part.checked ? 1 : 0;
  stats_->visible_rows += part.rows.size();
  if (std::has_single_bit(mirror_.reader().progress().parts)) {
    ++stats_->snapshots;
    unobserved_ = {sections_.tick_of(part.snapshot), now};
  }
  if (part.snapshot > newest_snapshot_) {
    if (newest_snapshot_ != no_snapshot) {
      stats_->longest_gap = std::max(stats_->longest_gap, now - newest_arrival_);
    }
    newest_snapshot_ = part.snapshot;
    newest_arrival_ = now;
    stats_->newest_snapshot = sections_.tick_of(part.snapshot);
  }
  if (part.index == 0 && part.status.timing) unobserved_timing_ = part.status.timing;
  if (part.index == 0 && part.snapshot == newest_snapshot_) read_status(part.status);
  return true;
}

void Session::read_status(const SnapshotStatus& status) {
  stopped_ = status.speed.stopped();
  clocks_.set_pace(status.pace / double{full_pace});
  unobserved_miss_ |=
      std::exchange(missing_inputs_, status.missing_inputs) != status.missing_inputs;
}

bool Session::read_message(Bytes message) {
  BitReader in{message};
  const auto kind = static_cast<ToClient>(in.bits(2));
  if (kind != ToClient::event) {
    mirror_.bulk().receive(kind, in);
    return in.finished();
  }
  const std::uint64_t type = in.number();
  if (type >= game_->events.size()) return false;
  const Layout& layout = *game_->events[static_cast<std::size_t>(type)].layout;
  if (events_.size() == events_kept) events_.pop_front();
  events_.push_back({static_cast<std::size_t>(type), layout.initial});
  read_object(layout, in, events_.back().value.data());
  return in.finished();
}

void Session::update(Time now, bool may_send) {
  // Only the latest of a burst is a reading of the clock: the others were waiting in a queue.
  if (const auto arrival = std::exchange(unobserved_, std::nullopt)) {
    clocks_.observe_snapshot(arrival->tick, arrival->time);
  }
  if (const auto timing = std::exchange(unobserved_timing_, std::nullopt)) {
    if (const std::optional<Time> due = uplink_.departure(timing->input)) {
      clocks_.observe_input(timing->input * game_->settings.ticks_per_input(), *due,
                            timing->margin);
      stats_->input_margin_sum += timing->margin;
      ++stats_->input_margin_samples;
    }
  }
  clocks_.advance(now, link_.loss());
  if (std::exchange(unobserved_miss_, false)) clocks_.observe_missing_input();

  confirm(now);
  reporter_.update(now);
  const Uplink::Sampled sampled = uplink_.sample(clocks_, options_->sample_input);
  if (sampled.rewound) predictor_.rewind();
  if (sampled.any && may_send && !idle(now)) {
    last_sent_ = now;
    uplink_.send(link_, clocks_, now);
    link_.flush(now, command_burst);
  }
  predict(now);
  refresh_stats(now);
}

bool Session::idle(Time now) const {
  return stopped_ && uplink_.steady() && link_.acks_owed() == 0 && link_.backlog_bytes() == 0 &&
         now - last_sent_ < longest_silence;
}

void Session::confirm(Time now) {
  const std::optional<SnapshotStatus> status = mirror_.confirm();
  if (!status) return;
  predictor_.retire_commands(status->commands_applied);
  if (mirror_.confirmed() == nullptr) return;

  std::span<const Mistake> found = predictor_.check(*mirror_.confirmed());
  if (now - began_ < settling_time) found = {};
  reporter_.note_mistakes(found, predictor_, now);
  predictor_.confirm(*mirror_.confirmed());
  const auto own = static_cast<std::size_t>(
      std::count_if(found.begin(), found.end(), [](const auto& mistake) { return mistake.own; }));
  stats_->misses += found.size();
  stats_->corrections += own > 0 ? 1 : 0;
  stats_->other_corrections += own < found.size() ? 1 : 0;
  for (const Mistake& mistake : found) {
    if (mistakes_.size() == misses_kept) mistakes_.pop_front();
    mistakes_.push_back(mistake);
  }
}

void Session::predict(Time now) {
  const auto& stopwatch = options_->stopwatch;
  const Time stop = stopwatch ? stopwatch() + options_->replay_budget : Time::max();
  const Predictor::Update update =
      predictor_.advance(uplink_.tick(), [&] { return stopwatch && stopwatch() >= stop; });
  stats_->steps += static_cast<std::uint64_t>(update.steps);
  stats_->capped_replays += update.capped ? 1 : 0;
  if (!update.replaced) return;
  for (TableDisplay& display : displays_) display.absorb_correction(moment(now));
}

Time Session::next_update() const {
  // Just after the clock gets there, as it may be running a little slow.
  return clocks_.time_of_input_tick(uplink_.next_due() + 0.001) + 1us;
}

TableDisplay::Moment Session::moment(Time now) const {
  return {now, clocks_.input_tick(), clocks_.display_tick()};
}

const FrameData& Session::frame(Time now) {
  if (!last_frame_) {
    mirror_.follow_rows();
    for (std::size_t t = first_game_table; t < game_->tables.size(); ++t) {
      displays_.emplace_back(*game_, t, frame_.me, mirror_, predictor_, reporter_);
    }
  }
  frame_.dt = to_seconds(now - last_frame_.value_or(now));
  last_frame_ = now;
  frame_.speed = predictor_.confirmed().speed.factor();

  bool starved = false;
  for (std::size_t i = 0; i < displays_.size(); ++i) {
    starved |= displays_[i].show(moment(now), frame_.tables[first_game_table + i]);
  }
  ++stats_->frames;
  stats_->extrapolated_frames += starved && !stopped_ ? 1 : 0;
  reporter_.note_frame(starved && !stopped_, from_seconds(frame_.dt));

  frame_.events.clear();
  frame_.event_values.clear();
  for (const Event& event : events_) {
    frame_.events.push_back(
        {event.type, frame_.event_values.add(event.value.data(), event.value.size())});
  }
  events_.clear();
  return frame_;
}

const World& Session::world() {
  mirror_.follow_rows();
  return predictor_.line().now;
}

bool Session::decoded_view(World& view) {
  mirror_.follow_rows();
  return mirror_.complete_view(view);
}

bool Session::send_command(std::size_t type, const void* command) {
  // The first tick that has not been predicted yet.
  const Tick tick = std::max(predictor_.line().now.tick + 1, uplink_.tick());
  outgoing_.clear();
  write_command_heading({tick, type}, outgoing_);
  if (!write_fields(game_->commands[type], command, outgoing_)) return false;
  if (!predictor_.has_room_for_command() || !link_.send_reliable(outgoing_.data())) return false;
  predictor_.add_command(tick, type, command);
  return true;
}

std::vector<Miss> Session::misses() const {
  std::vector<Miss> list;
  for (const Mistake& mistake : mistakes_) {
    const Layout& layout = *game_->tables[mistake.table].layout;
    Miss miss{.tick = mistake.tick,
              .row = mistake.id,
              .table = std::string{layout.name},
              .own = mistake.own};
    if (mistake.leaf < layout.leaves.size()) {
      miss.field = layout.leaf_name(mistake.leaf);
      const Leaf& leaf = layout.leaves[mistake.leaf];
      miss.size = static_cast<double>(difference(leaf, mistake.predicted, mistake.truth)) /
                  leaf.steps_per_unit;
    } else {
      miss.field = mistake.leaf == Mistake::missing_row ? "(missing)" : "(extra)";
    }
    list.push_back(std::move(miss));
  }
  return list;
}

void Session::refresh_stats(Time now) {
  stats_->server_tick = clocks_.server_tick(link_.rtt());
  stats_->input_tick = clocks_.input_tick();
  stats_->display_tick = clocks_.display_tick();
  stats_->pace = clocks_.pace();
  stats_->resyncs = earlier_.resyncs + clocks_.resyncs();
  stats_->rtt = link_.rtt();
  stats_->jitter = link_.jitter();
  stats_->loss = link_.loss();
  stats_->bytes_up = earlier_.bytes_up + link_.bytes_sent();
  stats_->time_connected = earlier_.time_connected + now - began_;
}

}  // namespace tandem::detail
