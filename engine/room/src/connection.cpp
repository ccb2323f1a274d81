#include "connection.hpp"

#include <algorithm>

#include <tandem/link/detail/handshake.hpp>
#include <tandem/schema/detail/operations.hpp>

#include "messages.hpp"

namespace tandem::detail {
namespace {

/// Datagrams of reliable data that may follow one snapshot.
constexpr int reliable_burst = 8;

constexpr std::string_view too_slow_text = "The connection is too slow for this game.";

}  // namespace

void* CommandQueue::add(Tick tick, std::size_t type, const Layout& layout) {
  if (waiting_.size() == capacity) return nullptr;
  waiting_.push_back({tick, type, layout.initial});
  return waiting_.back().value.data();
}

void CommandQueue::take_due(Tick tick, PlayerId sender, Arrivals& arrivals) {
  for (; taken_ < waiting_.size() && waiting_[taken_].tick <= tick; ++taken_) {
    arrivals.commands.push_back({sender, waiting_[taken_].type, waiting_[taken_].value.data()});
  }
}

void CommandQueue::finish_tick() {
  for (; taken_ > 0; --taken_, ++applied_) waiting_.pop_front();
}

Connection::Connection(const GameInfo& game, Replicator& replicator, Peer& peer, RoomStats& stats,
                       std::uint16_t first_sequence, Time now)
    : game_(&game),
      replicator_(&replicator),
      peer_(&peer),
      stats_(&stats),
      last_heard_(now),
      link_(*this, max_message_bytes + max_message_header_bytes, first_sequence),
      inputs_(game) {}

void Connection::send(Bytes datagram) {
  if (peer_ == nullptr) return;
  stats_->bytes_sent += datagram.size();
  peer_->send(datagram);
}

void Connection::close(Ending ending, std::string_view reason) {
  if (peer_ == nullptr) return;
  BitWriter out;
  Goodbye{static_cast<std::uint8_t>(ending), std::string{reason}}.write(out);
  send(out.data());
  std::exchange(peer_, nullptr)->close(reason);
}

void Connection::receive(BitReader& in, const Moment& moment) {
  const std::optional<Link::Incoming> incoming =
      viewer_ ? link_.open(in, moment.now) : std::nullopt;
  if (incoming && incoming->has_payload) read_input(in, incoming->sequence, moment);
  if (!viewer_ || !in.ok() || (incoming && !in.finished())) {
    return close(Ending::bad_packet, malformed_text);
  }
  if (!incoming) return;

  last_heard_ = moment.now;
  link_.accept(incoming->sequence, moment.now);
  for (const Link::Sequence sequence : link_.newly_acknowledged()) {
    replicator_->acknowledge(*viewer_, sequence);
  }
  while (open() && link_.receive_reliable(message_)) read_message(message_, moment.world->tick + 1);

  // A large command must not outrun what one acknowledgement can cover.
  if (link_.acks_owed() >= Link::max_acks_owed) link_.send(nullptr, moment.now);
}

void Connection::read_input(BitReader& in, Link::Sequence sequence, const Moment& moment) {
  const int interval = game_->settings.ticks_per_input();
  const World& world = *moment.world;
  const InputNumber next = (world.tick + interval) / interval;
  const InputNumber newest = inputs_.read(in, next, sequence);
  status_.timing = {newest,
                    moment.pacer->due_in((newest * interval) - world.tick - 1) - moment.now};
  if (!world.speed.stopped()) return;

  out_of_step_ = newest < next;
  for (InputNumber n = next; n <= std::min(newest, next + inputs_.reach()); ++n) {
    const void* input = inputs_.find(n);
    if (input != nullptr && world.input_differs(player(), input)) news_until_ = n * interval;
  }
}

void Connection::read_message(Bytes message, Tick next_tick) {
  BitReader in{message};
  const auto kind = static_cast<ToServer>(in.bits(2));
  if (kind == ToServer::forget_baselines) {
    viewer_->baselines.forget();
    std::fill(viewer_->known_books.begin(), viewer_->known_books.end(), -1);
  } else if (const auto heading = read_command_heading(kind, *game_, next_tick, in)) {
    // A command is never dropped for its tick, but cannot hold up the queue for long.
    const Tick latest = next_tick + (Tick{InputTape::seconds_kept} * game_->settings.tick_rate);
    const Layout& layout = *game_->commands[heading->type].layout;
    void* command = commands_.add(std::min(heading->tick, latest), heading->type, layout);
    if (command == nullptr) return close(Ending::bad_packet, "Too many commands are waiting.");
    read_object(layout, in, command);
  }
  if (!in.finished()) close(Ending::bad_packet, malformed_text);
}

void Connection::feed(World& world, Arrivals& arrivals) {
  const Tick tick = world.tick + 1;
  commands_.take_due(tick, player(), arrivals);
  const int interval = game_->settings.ticks_per_input();
  if (tick % interval != 0) return;
  const InputNumber number = tick / interval;
  // When the game goes on, it takes an idle client a round trip to notice.
  if (world.speed.stopped()) excused_until_ = tick + game_->settings.tick_rate;
  if (inputs_.find(number) != nullptr) {
    status_.last_input = number;
  } else if (status_.last_input) {
    if (tick <= excused_until_) return;
    ++status_.missing_inputs;
    ++stats_->missing_inputs;
  }
  const void* input = inputs_.effective(number);
  if (world.input_differs(player(), input)) arrivals.changed_inputs.push_back(player());
  world.hold_input(player(), input);
}

bool Connection::up_to_date(Tick changed) const {
  if (!viewer_) return true;
  // The snapshot after a change still has rates, which would be extrapolated.
  return viewer_->baselines.acknowledged() > replicator_->sections().snapshot_after(changed) &&
         viewer_->budget.backlog() == 0 && link_.backlog_bytes() == 0 && !out_of_step_;
}

void Connection::send_event(Bytes message) {
  if (!link_.send_reliable(message)) close(Ending::too_slow, too_slow_text);
}

void Connection::send_snapshot(Simulation& simulation, World& world, int pace,
                               std::size_t budget_bytes, Time now) {
  if (!viewer_) return;
  status_.speed = world.speed;
  status_.pace = pace;
  status_.commands_applied = commands_.applied();
  const Replicator::Outcome outcome = replicator_->send(*viewer_, link_, simulation, world, status_,
                                                        {budget_bytes, congested()}, now);
  if (outcome.overflowed) return close(Ending::too_slow, too_slow_text);
  if (!outcome.sent) {
    ++stats_->skipped_snapshots;
    return;
  }
  status_.timing.reset();
  out_of_step_ = false;
  ++stats_->snapshots;
  stats_->visible_rows += outcome.visible_rows;
  link_.flush(now, reliable_burst);
}

}  // namespace tandem::detail
