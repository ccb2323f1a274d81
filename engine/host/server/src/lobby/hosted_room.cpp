#include "lobby/hosted_room.hpp"

#include <tandem/core/utf8.hpp>
#include <tandem/link/detail/datagram_queue.hpp>
#include <tandem/link/detail/handshake.hpp>

#include "io/process.hpp"
#include "log.hpp"

namespace tandem::detail::host {
namespace {

constexpr Duration longest_poll_interval = 110ms;

}  // namespace

void refuse(Peer& peer, Ending ending, std::string_view reason) {
  BitWriter out;
  Goodbye{static_cast<std::uint8_t>(ending), std::string(reason)}.write(out);
  peer.send(out.data());
  peer.close(reason);
}

template <class Action>
void HostedRoom::run_guarded(const Action& action) {
  if (closed_) return;
  try {
    action();
    visited_ = visited_ || room_.stats().humans > 0;
    count(room_.occupancy());
    await_tick();
  } catch (const std::exception& error) {
    fail(error.what());
  } catch (...) {
    fail("an exception of an unknown type");
  }
}

void HostedRoom::fail(std::string_view what) {
  failed_ = true;
  constexpr std::size_t most_note_bytes = 200;
  const std::string recording = options_.hindsight->save_failure(
      room_, {std::string(game_name_),
              code().spelling(),
              "the room failed: " + clean_name(what, most_note_bytes),
              {},
              room_.world().tick});
  host::log(LogLevel::error,
            {{"event", "room_failed"},
             {"game", game_name_},
             {"room", code().spelling()},
             {"recording", recording}},
            "{} room {} failed: {}{}{}", game_name_, code().spelling(), what,
            recording.empty() ? "" : ". See ", recording);
  log_unsaved();
  end("The game has failed in this room.");
}

/// Joins one connection to the room, and notices when either ends it.
class HostedRoom::Guest final : public Peer, Receiver {
 public:
  Guest(HostedRoom& host, Connection& connection) : host_(host), connection_(connection) {
    connection_.deliver_to(*this);
  }

  void enter(Admit admit) {
    host_.run_guarded([&] { id_ = host_.room_.connect(*this, clock_now(), admit); });
  }

  void send(Bytes datagram) override {
    if (!host_.holding_) return connection_.send(datagram);
    expect_mail();
    held_.push(datagram);
  }
  void send_held() {
    has_mail_ = false;
    held_.drain([this](Bytes datagram) { connection_.send(datagram); });
    if (last_words_) close(*std::exchange(last_words_, std::nullopt));
  }
  void send_text(std::string_view text) { connection_.send_text(text); }
  bool congested() const override { return connection_.congested(); }
  bool is_stream() const override { return connection_.is_stream(); }
  bool loses_nothing() const override { return connection_.loses_nothing(); }
  std::string_view origin() const override { return connection_.origin(); }

  void close(std::string_view reason) override {
    if (host_.holding_) {
      expect_mail();
      last_words_ = reason;
      return;
    }
    log_ending(reason);
    host_.poller_.leave(polling_);
    connection_.close(reason);
    host_.guests_.retire(*this);
  }

 private:
  void on_datagram(Bytes datagram, Time now) override {
    host_.poller_.note_datagram(polling_);
    // One that has waited for a poll may have come as the last tick began.
    host_.run_guarded([&] { host_.room_.receive(id_, datagram, std::max(now, host_.last_tick_)); });
  }

  void on_closed(std::string_view reason) override {
    log_ending(reason);
    host_.poller_.leave(polling_);
    host_.guests_.retire(*this);
    host_.run_guarded([this] { host_.room_.disconnect(id_, clock_now()); });
  }

  void expect_mail() {
    if (!std::exchange(has_mail_, true)) host_.guests_with_mail_.push_back(this);
  }

  void log_ending(std::string_view reason) const {
    host_.log(LogLevel::debug, "disconnected",
              fmt::format(": connection {} ended: {}", id_, reason));
  }

  HostedRoom& host_;
  Connection& connection_;
  ConnectionId id_ = 0;
  Poller::Entry polling_{connection_, id_};
  bool has_mail_ = false;
  DatagramQueue held_;
  std::optional<std::string> last_words_;
};

HostedRoom::HostedRoom(EventLoop& loop, const GameConfig& game, Options options,
                       std::size_t& occupancy)
    : game_name_(game.hosted->name),
      options_(std::move(options)),
      total_occupancy_(occupancy),
      number_(options_.hindsight->number_a_room()),
      guests_(loop),
      room_(*game.hosted->server, room_options(game),
            Foreman::start_for(game.hosted->server->game->settings.tick_rate, clock_now())),
      seats_(room_.stats().seats),
      tick_rate_(game.hosted->server->game->settings.tick_rate),
      tick_(loop, [this, &loop] { begin_tick(loop); }),
      abandoned_(loop, [this] { close("The room is empty."); }) {}

HostedRoom::~HostedRoom() = default;

RoomOptions HostedRoom::room_options(const GameConfig& game) {
  RoomOptions options = game.room;
  options.code = code().spelling();
  options.game_name = game_name_;
  options.warden = options_.warden;
  options.token_secret = {system_random(), system_random()};
  if (game.seed) {
    Random derived(*game.seed);
    options.seed = *game.seed;
    options.secret = {derived.bits(), derived.bits()};
  } else {
    options.seed = system_random();
    options.secret = {system_random(), system_random()};
  }
  options.on_explained = [this](const Explanation& explanation) {
    options_.hindsight->note({.game = game_name_,
                              .room = code().spelling(),
                              .room_number = number_,
                              .explanation = explanation,
                              .match = match_file_},
                             room_, last_clip_);
  };
  if (options_.is_world) options.disk = &options_.station->disk(options_.game);
  if (game.hosted->server->has_portals()) {
    border_ = options_.station->make_border(
        options_.game, [this] { run_guarded([this] { room_.attend(clock_now()); }); });
    options.border = border_.get();
  }
  if (game.record) {
    std::tie(match_file_, options.record) =
        options_.hindsight->recordings().begin_match({options.game_name, options.code});
  }
  errands_.stand_in(options);
  return options;
}

void HostedRoom::await_tick() {
  if (tick_begun_) return;
  const Time next = stopped_ ? Time::max() : room_.next_update();
  tick_.set(next);
  // Where only some ticks take input, most polls would find nothing.
  poller_.set_ticking(next <= last_tick_ + longest_poll_interval &&
                      room_.settings().ticks_per_input() == 1);
}

void HostedRoom::begin_tick(EventLoop& loop) {
  tick_begun_ = true;
  poller_.poll(loop, room_);
  options_.foreman->tick(*this);
}

bool HostedRoom::crowded() const { return occupancy_ >= Room::fewest_players_to_share; }

void HostedRoom::hold_errands() {
  holding_ = true;
  errands_.hold();
}

void HostedRoom::run_tick(Crew* crew) noexcept {
  // Another alarm of this turn may have ended it.
  if (closed_ || stopped_) return;
  Ticked& ticked = ticked_.emplace(Ticked{.due = room_.next_update(), .began = clock_now()});
  try {
    room_.update(ticked.began, crew);
  } catch (...) {
    ticked.failure = std::current_exception();
  }
  last_tick_ = ticked.began;
  ticked.ended = clock_now();
}

void HostedRoom::send_held() {
  holding_ = false;
  for (Guest* guest : guests_with_mail_) guest->send_held();
  guests_with_mail_.clear();
}

Duration HostedRoom::finish_tick() {
  const std::optional<Ticked> ticked = std::exchange(ticked_, std::nullopt);
  tick_begun_ = false;
  // Even if it has closed, as they may hand a player on.
  if (closed_) errands_.release();
  const Duration took = ticked ? ticked->ended - ticked->began : Duration{};
  run_guarded([&] {
    errands_.release();
    if (!ticked) return;
    if (ticked->failure) std::rethrow_exception(ticked->failure);
    options_.tick_times->add(took);
    options_.ticks_done->add(ticked->ended - ticked->due);
    recent_ticks_.add(took, ticked->ended);
    options_.hindsight->investigate(room_, took);
    if (options_.is_world && room_.world().tick % tick_rate_ == 0) log_store_problem();
  });
  return took;
}

std::string HostedRoom::store_problem() const {
  // A disk that hangs gives no error.
  constexpr Tick patience_seconds = 5;
  const StoreStats store = store_stats();
  const bool late = room_.world().tick - store.saved_tick > patience_seconds * tick_rate_;
  if (!late || !store.problem.empty()) return store.problem;
  return fmt::format("the disk is slow: the saves are over {} s behind", patience_seconds);
}

void HostedRoom::log_store_problem() {
  std::string problem = store_problem();
  if (problem == store_problem_) return;
  store_problem_ = std::move(problem);
  if (store_problem_.empty()) {
    host::log(LogLevel::info, {{"event", "store_recovered"}, {"game", game_name_}},
              "{}: no save or load is failing any more", game_name_);
  } else {
    host::log(LogLevel::error, {{"event", "store_failing"}, {"game", game_name_}}, "{}: {}",
              game_name_, store_problem_);
  }
}

void HostedRoom::log_unsaved() const {
  const StoreStats store = store_stats();
  const Tick ticks = room_.world().tick - store.saved_tick;
  if (!options_.is_world || ticks == 0) return;
  host::log(LogLevel::error, {{"event", "play_lost"}, {"game", game_name_}},
            "{}: up to {:.1f} s of play are lost: the saves are as of tick {}{}{}", game_name_,
            static_cast<double>(ticks) / tick_rate_, store.saved_tick,
            store.problem.empty() ? "" : "; ", store.problem);
}

void HostedRoom::log(LogLevel level, std::string_view event, std::string_view rest) const {
  host::log(level, {{"event", event}, {"game", game_name_}, {"room", code().spelling()}},
            "{} room {}{}", game_name_, code().spelling(), rest);
}

void HostedRoom::admit(Connection& connection, Admit admit) {
  guests_.add(*this, connection).enter(admit);
}

void HostedRoom::dismiss(PlayerId player, std::string_view reason) {
  run_guarded([&] { room_.dismiss(player, reason); });
}

void HostedRoom::review_players() {
  run_guarded([this] { room_.review_players(); });
}

bool HostedRoom::await(const std::string& identity) {
  bool held = false;
  run_guarded([&] { held = room_.await(identity, clock_now()); });
  return held;
}

bool HostedRoom::between_matches() {
  bool between = false;
  run_guarded([&] { between = room_.between_matches(); });
  return between;
}

void HostedRoom::send_text(std::string_view text) {
  for (Guest* guest : guests_.members()) guest->send_text(text);
}

void HostedRoom::count(std::size_t occupancy) {
  if (occupancy == occupancy_) return;
  total_occupancy_ += occupancy - std::exchange(occupancy_, occupancy);
  // Nobody comes back to a room in which nobody had a seat, and its bots would play on for nothing.
  const Duration grace = visited_ ? options_.empty_time : Duration{};
  abandoned_.set(empty() && !is_world() ? clock_now() + grace : Time::max());
}

void HostedRoom::close(std::string_view reason) {
  run_guarded([&] { room_.dismiss_all(reason); });
  end(reason);
}

void HostedRoom::stop(std::string_view reason) {
  stopped_ = true;
  await_tick();
  run_guarded([&] { room_.adjourn(reason); });
}

bool HostedRoom::flush() {
  const bool saved = room_.flush();
  log_store_problem();
  return saved;
}

void HostedRoom::end(std::string_view reason) {
  if (std::exchange(closed_, true)) return;
  for (Guest* guest : guests_.members()) refuse(*guest, Ending::dismissed, reason);
  count(0);
  tick_.cancel();
  abandoned_.cancel();
  options_.on_closed(*this);
}

}  // namespace tandem::detail::host
