#include <tandem/rig/detail/testbed.hpp>

#include <algorithm>
#include <deque>
#include <limits>
#include <utility>

#include <tandem/rig/detail/brains.hpp>
#include <tandem/rig/detail/view_check.hpp>

namespace tandem::detail {
namespace {

constexpr Duration longest_healing = 15s;

RoomOptions seeded(RoomOptions options, std::uint64_t seed) {
  options.seed = seed;
  options.secret = {mix(seed, 1), mix(seed, 2)};
  return options;
}

}  // namespace

Testbed::Testbed(const ServerInfo& server, std::uint64_t seed, RoomOptions options,
                 const Weather& weather, std::shared_ptr<Store> store)
    : server_(&server),
      seed_(seed),
      weather_(weather),
      disk_(server, std::move(store), now_, mix(seed, 0)),
      options_(seeded(std::move(options), seed)) {
  open_room();
}

void Testbed::open_room() {
  RoomOptions options = options_;
  options.disk = &disk_;
  room_.emplace(*server_, options, now_);
}

void Testbed::crash() {
  for (const auto& actor : actors_) {
    actor->drop();
    if (actor->redials_from == Time::max()) actor->client().give_up();
  }
  disk_.crash();
  if (heap_bytes) {
    const std::size_t with_room = heap_bytes();
    room_.reset();
    last_room_bytes_ = with_room - std::min(heap_bytes(), with_room);
  }
  // As a real server does, so that it hands out no token twice.
  options_.secret[0] = mix(options_.secret[0], 1);
  open_room();
}

bool Testbed::restart() {
  room_->adjourn("The server is restarting.");
  const Time deadline = now_ + 1min;
  while (!room_->flush() && now_ < deadline) {
    now_ = std::max(now_, std::min(disk_.next_due(), deadline));
    disk_.run();
  }
  const bool saved = room_->flush();
  crash();
  return saved;
}

void Testbed::time_server(std::function<Time()> stopwatch) {
  stopwatch_ = std::move(stopwatch);
  journal_.recording = true;
}

std::optional<Duration> Testbed::server_time_alone() const {
  if (!stopwatch_) return {};
  const Time start = stopwatch_();
  const std::unique_ptr<Rerun> again = rerun();
  while (again->run_tick()) {
  }
  const Duration took = stopwatch_() - start;
  const bool same = again->room().world().hash() == room_->world().hash() &&
                    again->room().stats().bytes_sent == room_->stats().bytes_sent;
  return same ? std::optional{took} : std::nullopt;
}

std::unique_ptr<Rerun> Testbed::rerun() const {
  RoomOptions options = options_;
  options.record = nullptr;
  return std::make_unique<Rerun>(*server_, options, journal_,
                                 sure_streams && only_delays(weather_));
}

Actor& Testbed::join(ClientOptions options, const GameInfo* game) {
  if (options_.explain_all) options.report_interval = {};
  actors_.push_back(std::make_unique<Actor>(game != nullptr ? *game : *server_->game, *room_,
                                            journal_, now_, mix(seed_, 3 + joins_++),
                                            std::move(options)));
  Actor& actor = *actors_.back();
  actor.up_weather = actor.down_weather = weather_;
  actor.sure_streams = sure_streams;
  return actor;
}

void Testbed::remove(Actor& actor) {
  actor.drop();
  std::erase_if(actors_, [&actor](const auto& each) { return each.get() == &actor; });
}

void Testbed::set_weather(const Weather& weather) {
  weather_ = weather;
  for (const auto& actor : actors_) actor->up_weather = actor->down_weather = weather;
}

void Testbed::use_brains(Actor::Driver driver,
                         const std::function<std::unique_ptr<Brain>(std::uint64_t)>& make) {
  for (std::size_t i = 0; i < actors_.size(); ++i) {
    if (std::exchange(actors_[i]->driver, driver) == driver) continue;
    const std::shared_ptr<Brain> brain =
        make(mix(mix(seed_, i), static_cast<std::uint64_t>(now_.count())));
    actors_[i]->sample_input = [brain, client = &actors_[i]->client()](void* input) {
      play_as(*client, *brain, input, *client);
    };
  }
}

void Testbed::use_bots() {
  use_brains(Actor::Driver::bot,
             [this](std::uint64_t seed) { return make_bot_brain(*server_, seed); });
}

void Testbed::use_random_input() {
  use_brains(Actor::Driver::chance,
             [this](std::uint64_t seed) { return make_random_brain(*server_->game, seed); });
}

Time Testbed::next_due() const {
  Time room_due = room_->next_update();
  Time clients_due = Time::max();
  for (const auto& actor : actors_) {
    room_due = std::min(room_due, actor->next_arrival_at_room());
    clients_due = std::min(clients_due, actor->next_due());
  }
  return std::min({std::max(room_due, server_frozen_until), clients_due, disk_.next_due()});
}

void Testbed::run_room() {
  if (now_ < server_frozen_until) return;
  const auto timed = [this](auto work) {
    const Time start = stopwatch_ ? stopwatch_() : Time{};
    work();
    if (stopwatch_) server_time_ += stopwatch_() - start;
  };
  for (const auto& actor : actors_) {
    if (actor->next_arrival_at_room() <= now_) timed([&] { actor->deliver_to_room(); });
  }
  if (now_ < room_->next_update()) return;
  journal_.update(now_);
  timed([this] { room_->update(now_, crew); });
  server_frozen_until = now_ + tick_cost;
  for (int i = 0; (options_.explain_all || i < explaining_per_tick) && room_->investigate(); ++i) {
  }
  if (after_tick) after_tick();
}

void Testbed::arrange(const std::function<void(Simulation&)>& change) {
  room_->arrange(change, now_);
  for (const Tick last = room_->world().tick; room_->world().tick == last;) {
    run(std::max<Duration>(std::max(room_->next_update(), server_frozen_until) - now_, {}));
  }
}

void Testbed::run(Duration length) {
  const Time end = now_ + length;
  for (Time due = next_due(); due <= end; due = next_due()) {
    now_ = std::max(now_, due);
    disk_.run();
    run_room();
    for (const auto& actor : actors_) {
      if (actor->next_due() <= now_) actor->run();
    }
  }
  now_ = end;
}

std::string Testbed::heal_and_converge() {
  set_weather({});
  tick_cost = {};
  room_->set_bytes_per_second(std::numeric_limits<int>::max());
  World view{server_->game->tables};
  for (const auto& actor : actors_) {
    actor->tap = nullptr;
    actor->congested = actor->datagrams_blocked = false;
    actor->client().decoded_view(view);
  }
  run(1s);

  // Clients confirm a snapshot a little after the server has moved on, so recent ones are kept.
  const Settings& settings = room_->settings();
  std::deque<World> truths;
  const std::function<void()> users_hook = std::exchange(after_tick, [&] {
    if (users_hook) users_hook();
    if (room_->world().tick % settings.ticks_per_snapshot() != 0) return;
    if (truths.size() == 4) truths.pop_front();
    truths.push_back(room_->world());
  });
  const auto problem_of = [&](Client& client) -> std::string {
    if (!client.decoded_view(view)) return "has no complete snapshot";
    const auto truth = std::find_if(truths.begin(), truths.end(),
                                    [&](const World& world) { return world.tick == view.tick; });
    if (truth == truths.end()) return "is behind, at tick " + std::to_string(view.tick);
    return check_view(*server_, *truth, client.stats().player, view);
  };

  std::string problem;
  std::vector<bool> converged(actors_.size());
  for (const Time deadline = now_ + longest_healing; now_ < deadline;) {
    run(Duration{1s} * 13 / 10 / settings.snapshot_rate);
    problem.clear();
    for (std::size_t i = 0; i < actors_.size(); ++i) {
      Client& client = actors_[i]->client();
      if (converged[i] || client.status() == ClientStatus::closed) continue;
      const std::string found = problem_of(client);
      converged[i] = found.empty();
      if (!found.empty()) problem = "client " + std::to_string(i) + ": " + found;
    }
    if (problem.empty()) break;
  }
  after_tick = users_hook;

  for (std::size_t i = 0; i < actors_.size(); ++i) {
    const Client& client = actors_[i]->client();
    const bool failed = client.ending() == Ending::bad_packet ||
                        client.ending() == Ending::timed_out || client.ending() == Ending::too_slow;
    if (failed) return "client " + std::to_string(i) + ": " + std::string{client.ending_text()};
    if (client.stats().mismatches > 0) return "client " + std::to_string(i) + ": a checksum failed";
  }
  return problem;
}

Report Testbed::report() {
  std::vector<ClientCounters> stats;
  stats.reserve(actors_.size());
  for (const auto& actor : actors_) stats.push_back(actor->client().stats());
  Report report = summarise(stats);
  add_causes(room_->stats().misses, report);
  return report;
}

}  // namespace tandem::detail
