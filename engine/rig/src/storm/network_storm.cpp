#include <algorithm>
#include <deque>
#include <memory>
#include <set>

#include <tandem/rig/detail/brains.hpp>

#include "draws.hpp"
#include "failure.hpp"
#include "stock_check.hpp"
#include "storms.hpp"

namespace tandem::detail {
namespace {

constexpr int network_audits = 20;

class NetworkStorm {
 public:
  NetworkStorm(const StormOptions& options, Random random, StormResult& result)
      : options_(&options),
        random_(random),
        result_(&result),
        faults_(random_, result),
        shared_(random_.chance(0.7)),
        rig_(random_.bits(), shared_) {
    for (RigGame game : options.games) {
      if (!game.server->has_portals()) continue;
      if (game.server->persistent()) worlds_.push_back({game.name, game.server});
      game.room.bots = random_.integer(0, std::min(game.server->seats.bots, 2));
      game.room.hold = draw_time(random_, 6s);
      game.room.timeout = 6s + draw_time(random_, 10s);
      games_.push_back(std::move(game));
    }
    for (int i = shared_ ? random_.integer(2, 3) : 1; i > 0; --i) rig_.add_server(games_);
    rig_.run(1s);
    for (int i = random_.integer(2, 4); i > 0; --i) join();
    offer_faults();
  }

  void rage() {
    for (Time next_audit{}; rig_.now() < options_->length;) {
      // Calm enough for them to reach a portal. A fault then comes soon after one has set out.
      const std::uint64_t before = departures();
      const Time latest = rig_.now() + draw_time(random_, 4s);
      while (rig_.now() < latest && departures() <= before) rig_.run(10ms);
      rig_.run(draw_time(random_, 30ms));
      faults_.undo_until(rig_.now());
      faults_.strike_one();
      if (rig_.now() < next_audit) continue;
      next_audit = rig_.now() + (options_->length / network_audits);
      audit();
    }
  }

  void heal() {
    faults_.undo_until(Time::max());
    for (Traveller& traveller : travellers_) {
      traveller.player->weather = {};
      traveller.player->sample_input = nullptr;
    }
    std::string problem;
    for (const Time deadline = rig_.now() + 90s; rig_.now() < deadline; rig_.run(500ms)) {
      problem = problem_with_seats();
      if (problem.empty()) break;
    }
    if (!problem.empty()) throw StormFailure{"seats", problem};
    rig_.run(1500ms);
    audit();
    for (Traveller& traveller : travellers_) check_client(traveller.player->client());
    for (RigServer& server : rig_.servers()) {
      for (const Room* room : server.rooms())
        result_->state_hash = mix(result_->state_hash, room->world().hash());
    }
    result_->counts["crossings"] += crossings_;
  }

 private:
  struct Traveller {
    RigPlayer* player;
    std::unique_ptr<Brain> brain;  ///< For the client that it has now.
  };

  void join() {
    Traveller& traveller =
        travellers_.emplace_back(Traveller{&rig_.join(games_[0].name, any_server())});
    RigPlayer& player = *traveller.player;
    player.sample_input = [this, &traveller, &player](void* input) {
      if (!traveller.brain) {
        const auto game = std::ranges::find(games_, player.game(), &RigGame::name);
        traveller.brain = make_bot_brain(*game->server, random_.bits());
        traveller.brain->travels = true;
      }
      play_as(player.client(), *traveller.brain, input, player.client());
    };
    player.on_replacing = [this, &traveller](const Client& client) {
      check_client(client);
      traveller.brain.reset();
    };
    player.on_passage = [this](const Passage&) { return ++crossings_ > 0; };
  }

  void offer_faults() {
    faults_.offer("weather", 2, [this] { any_player().weather = draw_weather(random_); });
    faults_.offer("refreshes", 2, [this] { any_player().reload(); });
    strike_server("crashes", 2, 5s,
                  [](RigServer& server, bool on) { on ? server.crash() : server.start(); });
    faults_.offer("server_stalls", 1, [this] {
      RigServer& server = any_server();
      server.pause(draw_time(random_, 12s));
    });
    strike_server("cut_off_servers", 1, 10s,
                  [](RigServer& server, bool on) { server.cut_off = on; });
    strike_server("database_outages", 1, 6s,
                  [this](RigServer&, bool on) { rig_.database_away = on; });
    strike_server("slow_databases", 2, 10s, [this](RigServer&, bool on) {
      rig_.database_time = on ? draw_time(random_, 300ms) : 8ms;
    });
  }

  void strike_server(std::string name, double weight, Duration longest,
                     const std::function<void(RigServer&, bool)>& turn) {
    faults_.offer(std::move(name), weight, [this, longest, turn] {
      RigServer& server = any_server();
      turn(server, true);
      faults_.undo_at(rig_.now() + draw_time(random_, longest),
                      [&server, turn] { turn(server, false); });
    });
  }

  template <class List>
  auto& any_of(List& list) {
    return list[static_cast<std::size_t>(random_.integer(0, static_cast<int>(list.size()) - 1))];
  }
  RigServer& any_server() { return any_of(rig_.servers()); }
  RigPlayer& any_player() { return *any_of(travellers_).player; }

  std::uint64_t departures() {
    std::uint64_t sum = 0;
    for (RigServer& server : rig_.servers()) {
      for (const Room* room : server.rooms()) sum += room->stats().departures;
    }
    return sum;
  }

  void check_client(const Client& client) {
    if (client.stats().mismatches > 0) throw StormFailure{"views", "a checksum failed"};
    if (client.ending() == Ending::bad_packet)
      throw StormFailure{"views", std::string{client.ending_text()}};
    result_->counts["checksums"] += client.stats().checked;
  }

  /// Everyone plays, in one seat each, and no world runs twice.
  std::string problem_with_seats() {
    for (const Traveller& traveller : travellers_) {
      if (!traveller.player->playing())
        return "a player is not back in " + traveller.player->game();
    }
    std::set<std::string> seated;
    for (RigServer& server : rig_.servers()) {
      for (const Room* room : server.rooms()) {
        for (const PlayerStats& player : room->players()) {
          if (!seated.insert(player.identity).second) return "a player has two seats";
        }
      }
    }
    for (const StoredWorld& world : worlds_) {
      const auto runs_it = [&world](RigServer& server) {
        return server.room(world.name) != nullptr;
      };
      if (std::ranges::count_if(rig_.servers(), runs_it) > 1) return world.name + " runs twice";
    }
    return seated.size() == travellers_.size() ? "" : "a seat is nobody's";
  }

  void audit() {
    if (check_stock(worlds_, rig_.store())) ++result_->counts["audits"];
  }

  const StormOptions* options_;
  Random random_;
  StormResult* result_;
  Faults faults_;
  bool shared_;
  NetworkRig rig_;
  std::vector<RigGame> games_;
  std::vector<StoredWorld> worlds_;
  std::deque<Traveller> travellers_;
  std::uint64_t crossings_ = 0;
};

}  // namespace

void storm_a_network(const StormOptions& options, Random random, StormResult& result) {
  NetworkStorm storm{options, random, result};
  storm.rage();
  storm.heal();
}

}  // namespace tandem::detail
