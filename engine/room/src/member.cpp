#include "member.hpp"

#include <algorithm>
#include <utility>

#include <tandem/core/utf8.hpp>
#include <tandem/room/detail/border.hpp>
#include <tandem/room/detail/warden.hpp>
#include <tandem/schema/detail/operations.hpp>

#include "messages.hpp"
#include "native.hpp"

namespace tandem::detail {
namespace {

/// Datagrams of reliable data that may follow one snapshot.
constexpr int reliable_burst = 8;

constexpr Duration handshake_timeout = 10s;
/// A client that is held back still hears this often that its input arrives.
constexpr Duration longest_pause = 100ms;
constexpr Duration tolerated_lateness = 15ms;

constexpr std::string_view too_slow_text = "The connection is too slow for this game.";

/// Leaves each of a command's texts plain, and no longer than that.
void clean_texts(const Layout& layout, void* command, std::size_t most_bytes) {
  for (const Leaf& length : layout.leaves) {
    const auto size =
        length.kind == Kind::text ? static_cast<std::size_t>(length.load(command)) : 0;
    if (size == 0) continue;
    char* bytes = static_cast<char*>(command) + (&length + 1)->offset;
    const std::string plain = plain_text({bytes, size});
    const std::string_view kept = utf8_prefix(plain, most_bytes);
    std::fill(std::ranges::copy(kept, bytes).out, bytes + size, '\0');
    length.store(command, static_cast<std::int32_t>(kept.size()));
  }
}

}  // namespace

Member::Member(const Context& context, Paths::Index& index, Admit admit, Time now)
    : room_(&context),
      paths_(index, *this),
      last_heard_(now),
      inputs_(*context.game),
      link_(*this, max_message_bytes + max_message_header_bytes, context.options->first.sequence),
      admit_(admit) {}

void Member::seat(PlayerId player, const SessionKey& key) {
  viewer_.emplace(room_->replicator->sections(), player);
  key_ = key;
}

void Member::review() {
  const Warden* warden = room_->options->warden;
  if (!is_native || warden == nullptr) return;
  const Warden::Standing standing = warden->standing_of(origin_, identity_);
  muted_ = standing.muted;
  if (!standing.ban.empty()) close(Ending::refused, standing.ban);
}

void Member::add_path(ConnectionId id, Peer& peer) {
  origin_ = peer.origin();
  last_sent_surely_ = false;
  paths_.add(id, peer);
}

void Member::succeed(Member& earlier) {
  identity_ = earlier.identity_;
  commands_allowed_ = earlier.commands_allowed_;
  commands_.inherit(earlier.commands_);
  played_ = earlier.played_;
  announced_away_ = earlier.announced_away_;
  earlier.viewer_.reset();
  earlier.close(Ending::dismissed, joined_elsewhere_text);
}

void Member::embark(std::uint64_t handoff) {
  viewer_.reset();
  handoff_ = handoff;
}

Peer& Member::take_path(ConnectionId id, Time now) {
  Peer& peer = paths_.take(id);
  disconnected_ = now;
  last_sent_surely_ = false;
  // One who never played has no token to come back with.
  if (!connected() && !played_) open_ = false;
  return peer;
}

void Member::answer(ConnectionId id, Bytes datagram) {
  room_->stats->bytes_sent += datagram.size();
  paths_.peer(id).send(datagram);
}

void Member::send(Bytes datagram) {
  if (holding_) return held_.push(datagram);
  if (!connected()) return;
  room_->stats->bytes_sent += datagram.size();
  paths_.current().send(datagram);
}

bool Member::congested() const {
  return !connected() || rate_.overdrawn(link_) || paths_.current().congested();
}

void Member::close(Ending ending, std::string_view reason) {
  if (std::exchange(open_, false)) ++room_->stats->endings[static_cast<std::size_t>(ending)];
  say_goodbye(ending, reason);
}

void Member::say_goodbye(Ending ending, std::string_view reason) {
  key_.reset();
  BitWriter out;
  Goodbye{static_cast<std::uint8_t>(ending), std::string{reason}}.write(out);
  // A host may log the reason, and a passage holds a secret.
  paths_.close_all(out.data(), ending == Ending::travelled ? "You went through a portal." : reason);
}

void Member::overflow() { away() ? key_.reset() : close(Ending::too_slow, too_slow_text); }

bool Member::restart_if_lapsed(Time now) {
  if (!viewer_ || key_) return false;
  disconnected_ = now;
  say_goodbye(Ending::adjourned, "Too much has happened to catch up with.");
  return true;
}

void Member::check_silence(Time now) {
  const RoomOptions& options = *room_->options;
  const Duration silence = now - last_heard_;
  silent_ = silence > silence_before_away;
  // The client could no longer tell which snapshot a short number means.
  constexpr int most_missed = 1 << (snapshot_number_width - 2);
  if (to_seconds(silence) * room_->game->settings.snapshot_rate > most_missed) key_.reset();
  const bool over = connected() ? silence > (played_ ? options.timeout : handshake_timeout)
                                : now - disconnected_ >= options.hold;
  if (over) close(Ending::timed_out, "The server heard nothing from you for too long.");
}

void Member::receive(ConnectionId from, BitReader& in, Time now) {
  if (handoff_ != 0 || restart_if_lapsed(now)) return;
  link_.prefetch_history();
  if (viewer_) viewer_->baselines.prefetch_parts();
  inputs_.prefetch(room_->world->tick / room_->game->settings.ticks_per_input() + 1);
  const std::optional<Link::Incoming> incoming = viewer_ ? link_.open(in, now) : std::nullopt;
  if (incoming && incoming->has_payload) read_input(in, incoming->sequence, now);
  if (!viewer_ || !in.ok() || (incoming && !in.finished())) {
    return close(Ending::bad_packet, malformed_text);
  }
  if (!incoming) return;

  last_heard_ = now;
  played_ = true;
  silent_ = false;
  // A straggler on the way that the client has left does not turn the answers back to it.
  if (incoming->sequence > newest_) {
    newest_ = incoming->sequence;
    if (paths_.use(from)) {
      rate_.restart();
      last_sent_surely_ = false;
    }
  }
  link_.accept(incoming->sequence, now);
  rate_.observe(link_, now);
  for (const Link::Sequence sequence : link_.newly_acknowledged()) {
    room_->replicator->acknowledge(*viewer_, sequence);
  }
  while (open() && link_.receive_reliable(message_)) read_message(message_, now);

  // A large command must not outrun what one acknowledgement can cover.
  if (link_.acks_owed() >= Link::max_acks_owed) link_.send(nullptr, now);
}

void Member::read_input(BitReader& in, Link::Sequence sequence, Time now) {
  const int interval = room_->game->settings.ticks_per_input();
  const World& world = *room_->world;
  const InputNumber next = (world.tick + interval) / interval;
  const InputNumber newest = inputs_.read(in, next, sequence);
  status_.timing = {newest, room_->pacer->due_in((newest * interval) - world.tick - 1) - now};
  if (!world.speed.stopped()) return;

  out_of_step_ = newest < next;
  for (InputNumber n = next; n <= std::min(newest, next + inputs_.reach()); ++n) {
    const void* input = inputs_.find(n);
    if (input != nullptr && world.input_differs(player(), input)) news_until_ = n * interval;
  }
}

std::string_view Member::limit_on_command(std::size_t bytes, Time now) {
  const RoomLimits& limits = room_->options->limits;
  const double rate = limits.commands_per_second;
  if (bytes > limits.command_bytes + max_message_header_bytes) return "A command was too long.";
  if (std::cmp_greater_equal(commands_.size(), limits.waiting_commands)) {
    return "Too many commands are waiting.";
  }
  return commands_allowed_.take({rate, 5 * rate}, now) ? "" : "You sent commands too fast.";
}

void Member::read_message(Bytes message, Time now) {
  const GameInfo& game = *room_->game;
  const Tick next_tick = room_->world->tick + 1;
  BitReader in{message};
  const auto kind = static_cast<ToServer>(in.bits(2));
  if (kind == ToServer::forget_baselines) {
    viewer_->baselines.forget();
    std::fill(viewer_->known_books.begin(), viewer_->known_books.end(), -1);
  } else if (kind == ToServer::miss || kind == ToServer::stalls) {
    reports_.read(
        kind, in,
        {player(), &game, &inputs_, &commands_, next_tick - 1, room_->options->explain_all},
        room_->stats->misses, room_->detective);
  } else if (const auto heading = read_command_heading(kind, game, next_tick, in)) {
    // A command is never dropped for its tick, but cannot hold up the queue for long.
    const Tick latest = next_tick + (Tick{InputTape::seconds_kept} * game.settings.tick_rate);
    const Layout& layout = *game.commands[heading->type].layout;
    const std::string_view passed = limit_on_command(message.size(), now);
    if (!passed.empty()) return close(Ending::bad_packet, passed);
    void* command = commands_.add(std::min(heading->tick, latest), heading->type, layout);
    read_object(layout, in, command);
    clean_texts(layout, command, muted_ ? 0 : room_->options->limits.text_bytes);
  }
  if (!in.finished()) close(Ending::bad_packet, malformed_text);
}

void Member::feed(World& world, Arrivals& arrivals) {
  const Settings& settings = room_->game->settings;
  const Tick tick = world.tick + 1;
  const auto hold = [&](const void* input) {
    if (world.input_differs(player(), input)) arrivals.changed_inputs.push_back(player());
    world.hold_input(player(), input);
  };
  commands_.take_due(tick, player(), arrivals);
  if (away() != announced_away_) {
    announced_away_ = away();
    arrivals.presence.push_back({player(), away()});
    room_->stats->drops += away() ? 1 : 0;
  }
  if (away()) return hold(world.tables[input_table].layout().initial.data());

  const int interval = settings.ticks_per_input();
  if (tick % interval != 0) return;
  const InputNumber number = tick / interval;
  // When the game goes on, it takes an idle client a round trip to notice.
  if (world.speed.stopped()) excused_until_ = tick + settings.tick_rate;
  if (inputs_.find(number) != nullptr) {
    status_.last_input = number;
  } else if (status_.last_input) {
    if (tick <= excused_until_) return;
    ++status_.missing_inputs;
    ++room_->stats->missing_inputs;
  }
  hold(inputs_.effective(number));
}

PlayerStats Member::stats() const {
  return {.player = player(),
          .away = away(),
          .on_datagrams = connected() && !paths_.current().is_stream(),
          .rtt = link_.rtt(),
          .loss = link_.loss(),
          .bytes_sent = link_.bytes_sent(),
          .corrections = reports_.corrections(),
          .origin = origin_,
          .identity = identity_,
          .muted = muted_};
}

bool Member::up_to_date(Tick changed) const {
  if (!viewer_) return true;
  // The snapshot after a change still has rates, which would be extrapolated.
  const SnapshotNumber needed = room_->replicator->sections().snapshot_after(changed);
  return viewer_->baselines.acknowledged() > needed && viewer_->budget.backlog() == 0 &&
         link_.backlog_bytes() == 0 && !out_of_step_;
}

void Member::send_event(Bytes message) {
  if (key_ && viewer_ && !link_.send_reliable(message)) overflow();
}

bool Member::last_snapshot_will_arrive() const {
  if (!last_sent_surely_ || !connected() || !paths_.current().loses_nothing()) return false;
  // A client may fail to use what has arrived. Its acks show that, and it gets none that depends
  // on luck until they have long been whole again.
  constexpr double stray_loss = 0.001;
  constexpr Duration patience = 500ms;
  const double in_flight = to_seconds(link_.rtt() + patience) * room_->game->settings.snapshot_rate;
  return viewer_->unanswered <= in_flight && link_.loss() < stray_loss;
}

void Member::send_snapshot(const Replicator::Turn& turn, bool one_of_many) {
  if (!key_) return;
  const World& world = *turn.world;
  const Time now = turn.now;
  holding_ = one_of_many;
  status_.speed = world.speed;
  status_.pace = room_->pacer->pace();
  status_.commands_applied = commands_.applied();
  // A room that is behind reads late, and its own delay would pass for a queue on the link.
  if (now - room_->pacer->due_in(-1) > tolerated_lateness || status_.pace < full_pace)
    rate_.excuse_delay();
  // Heartbeats are too few to raise a rate again, and what the link once took is stale by then.
  if (world.speed.stopped() && now - last_sent_ > 1s) rate_ = {};
  rate_.refill(link_, now);
  // Skipping a snapshot saves work, where choosing rows to hold back adds to it. So down to two
  // thirds of what a client needs, it only gets fewer.
  const double rate =
      std::clamp<double>(room_->options->bytes_per_second, 0, 1.5 * rate_.bytes_per_second());
  const auto budget = static_cast<std::size_t>(rate / room_->game->settings.snapshot_rate);
  const Replicator::Limits limits{budget, congested(), away(), last_snapshot_will_arrive()};
  outcome_ = room_->replicator->send(*viewer_, link_, status_, limits, turn);
  if (outcome_->overflowed || away()) return;

  if (outcome_->sent) {
    last_sent_ = now;
    last_sent_surely_ = paths_.current().loses_nothing();
    status_.timing.reset();
    out_of_step_ = false;
    return link_.flush(now, reliable_burst);
  }
  if (link_.acks_owed() > 0 && now - last_sent_ >= longest_pause && !paths_.current().congested()) {
    last_sent_ = now;
    link_.send(nullptr, now);
  }
}

void Member::finish_snapshot() {
  holding_ = false;
  held_.drain([this](Bytes datagram) { send(datagram); });
  const std::optional<Replicator::Outcome> outcome = std::exchange(outcome_, std::nullopt);
  if (!outcome) return;
  if (outcome->overflowed) return overflow();
  RoomStats& stats = *room_->stats;
  if (outcome->sent) {
    ++stats.snapshots;
    stats.visible_rows += outcome->visible_rows;
  } else if (!away()) {
    ++stats.skipped_snapshots;
  }
}

}  // namespace tandem::detail
