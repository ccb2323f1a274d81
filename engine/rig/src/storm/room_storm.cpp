#include <algorithm>
#include <array>
#include <memory>

#include <tandem/rig/detail/brains.hpp>
#include <tandem/rig/detail/testbed.hpp>

#include "command_check.hpp"
#include "draws.hpp"
#include "failure.hpp"
#include "memory_check.hpp"
#include "secret_check.hpp"
#include "stock_check.hpp"
#include "storms.hpp"

namespace tandem::detail {
namespace {

constexpr std::size_t most_clients = 6;
constexpr int audits = 20;

/// One client, whose commands the checker hears of.
struct Player final : CommandSink {
  bool send_command(std::size_t type, const void* command) override {
    if (!client().send_command(type, command)) return false;
    commands->note_sent(client().stats().player, session(), type, command);
    return true;
  }
  Client& client() const { return actor->client(); }
  CommandCheck::Session session() const { return {number, client().stats().sessions}; }

  Actor* actor = nullptr;  ///< Null once it has gone.
  CommandCheck* commands = nullptr;
  std::size_t number = 0;
  std::unique_ptr<Brain> brain;
  int sessions_in_earlier_rooms = 0;
  Tick checked = -1;
};

class RoomStorm {
 public:
  RoomStorm(const StormOptions& options, Random random, StormResult& result)
      : options_(&options),
        server_(options.games[0].server),
        random_(random),
        result_(&result),
        faults_(random_, result),
        secrets_(*server_),
        commands_(*server_->game),
        room_(watched(draw_room(random_, options.games[0]))),
        testbed_(*server_, random_.bits(), room_, {}) {
    testbed_.heap_bytes = options.heap_bytes;
    testbed_.explaining_per_tick = 1;
    testbed_.sure_streams = true;
    testbed_.after_tick = [this] { check_tick(); };
    offer_network_faults();
    offer_comings_and_goings();
    offer_server_faults();
  }

  void rage() {
    for (int i = random_.integer(1, 3); i > 0; --i) join({});
    for (Time next_audit{}; testbed_.now() < options_->length;) {
      faults_.strike_one();
      testbed_.run(draw_time(random_, random_.chance(0.1) ? 4s : 700ms));
      faults_.undo_until(testbed_.now());
      remove_ended();
      if (testbed_.now() < next_audit) continue;
      next_audit = testbed_.now() + (options_->length / audits);
      audit();
    }
  }

  void heal() {
    faults_.undo_until(Time::max());
    testbed_.set_weather({});
    const auto settled = [](const auto& player) {
      return player->client().status() == ClientStatus::playing;
    };
    // Long enough for what was in flight to land, and so to end whomever it will.
    testbed_.run(2s);
    wait_for("views", "a client is not back in play", [&] {
      remove_ended();
      if (players_.empty()) join({});
      return std::ranges::all_of(players_, settled);
    });
    for (const auto& player : players_) player->actor->sample_input = nullptr;
    if (const std::string problem = testbed_.heal_and_converge(); !problem.empty()) {
      throw StormFailure{"views", problem};
    }
    remove_ended();
    result_->counts["views_compared"] += players_.size();
    wait_for("commands", "a command was lost", [this] {
      return std::ranges::all_of(players_, [this](const auto& player) {
        return commands_.all_ran(player->client().stats().player, player->session());
      });
    });
    result_->state_hash = testbed_.room().world().hash();
  }

  void clear_up() {
    while (!players_.empty()) remove(players_.back());
    wait_for("memory", "a seat outlasts its hold",
             [this] { return testbed_.room().occupancy() == 0; });
    if (!testbed_.restart()) throw StormFailure{"stock", "the last save does not get through"};
    weigh();
    if (server_->persistent()) audit();
  }

 private:
  RoomOptions watched(RoomOptions room) {
    room.on_arrivals = [this](const Arrivals& arrivals) {
      for (const Arrivals::Command& command : arrivals.commands) {
        const Seat* seat = testbed_.room().world().seat(command.sender);
        if (seat != nullptr && seat->bot) continue;
        commands_.check_run(command);
        ++result_->counts["commands_run"];
      }
    };
    return room;
  }

  void offer_network_faults() {
    strike_player("weather", 4, [this](Player& player) {
      player.actor->up_weather = draw_weather(random_);
      player.actor->down_weather = draw_weather(random_);
    });
    strike_player_for("bursts", 2, 500ms, [](Actor& actor, bool on) {
      actor.up_weather.loss_percent = actor.down_weather.loss_percent = on ? 90 : 0;
    });
    strike_player_for("partitions_up", 1, 8s,
                      [](Actor& actor, bool on) { actor.up_weather.loss_percent = on ? 100 : 0; });
    strike_player_for("partitions_down", 1, 8s, [](Actor& actor, bool on) {
      actor.down_weather.loss_percent = on ? 100 : 0;
    });
    strike_player_for("congestion", 1, 3s, [](Actor& actor, bool on) { actor.congested = on; });
    strike_player_for("blocked_datagrams", 1, 5s,
                      [](Actor& actor, bool on) { actor.datagrams_blocked = on; });
    strike_player_for("drops", 1, 7s, [this](Actor& actor, bool on) {
      if (on) actor.drop();
      actor.redials_from = on ? testbed_.now() + 1h : testbed_.now();
    });
    strike_player_for("stalls", 1, 7s, [this](Actor& actor, bool on) {
      actor.frozen_until = on ? testbed_.now() + 1h : testbed_.now();
    });
    strike_player("new_networks", 1, [](Player& player) { player.actor->sever(); });
    strike_player("new_transports", 2, [](Player& player) { player.actor->open_datagrams(); });
  }

  void offer_comings_and_goings() {
    faults_.offer("joins", 2, [this] { join({}); });
    strike_player("leaves", 1, [](Player& player) { player.client().leave(); });
    strike_player("refreshes", 1, [this](Player& player) {
      if (player.client().stats().sessions > 0) join(Resume{player.client().resume_token()});
    });
    if (server_->game->commands.empty()) return;
    strike_player("wild_commands", 4, [this](Player& player) {
      const std::vector<MessageInfo>& types = server_->game->commands;
      for (int i = random_.integer(1, 20); i > 0; --i) {
        const auto type =
            static_cast<std::size_t>(random_.integer(0, static_cast<int>(types.size()) - 1));
        player.send_command(type, draw_value(random_, *types[type].layout).data());
      }
    });
  }

  void offer_server_faults() {
    faults_.offer("server_stalls", 1, [this] {
      testbed_.server_frozen_until = testbed_.now() + draw_time(random_, 2s);
    });
    faults_.offer("overloads", 0.5, [this] {
      testbed_.tick_cost = draw_time(random_, Duration{3s} / server_->game->settings.tick_rate);
      faults_.undo_at(testbed_.now() + draw_time(random_, 4s), [this] { testbed_.tick_cost = {}; });
    });
    faults_.offer("crashes", server_->persistent() ? 1 : 0.2, [this] {
      random_.chance(0.7) || testbed_.disk().failing_saves ? testbed_.crash()
                                                           : static_cast<void>(testbed_.restart());
      weigh();
      secrets_.forget();
      for (const auto& player : players_)
        player->sessions_in_earlier_rooms = player->client().stats().sessions;
    });
    if (!server_->persistent()) return;
    faults_.offer("disk_faults", 2, [this] {
      RigDisk& disk = testbed_.disk();
      disk.save_time = draw_time(random_, 2s);
      disk.load_time = draw_time(random_, 100ms);
      disk.failing_saves = random_.chance(0.4);
      disk.failing_loads = random_.chance(0.3);
      faults_.undo_at(testbed_.now() + draw_time(random_, 5s), [&disk] {
        disk.save_time = disk.load_time = 2ms;
        disk.failing_saves = disk.failing_loads = false;
      });
    });
  }

  std::shared_ptr<Player> any_player() {
    if (players_.empty()) join({});
    return players_[static_cast<std::size_t>(
        random_.integer(0, static_cast<int>(players_.size()) - 1))];
  }

  void strike_player(std::string name, double weight, const std::function<void(Player&)>& strike) {
    faults_.offer(std::move(name), weight, [this, strike] { strike(*any_player()); });
  }

  void strike_player_for(std::string name, double weight, Duration longest,
                         const std::function<void(Actor&, bool)>& turn) {
    faults_.offer(std::move(name), weight, [this, longest, turn] {
      const std::shared_ptr<Player> player = any_player();
      turn(*player->actor, true);
      faults_.undo_at(testbed_.now() + draw_time(random_, longest), [player, turn] {
        if (player->actor != nullptr) turn(*player->actor, false);
      });
    });
  }

  void join(const std::optional<Resume>& resume) {
    if (players_.size() == most_clients) remove(players_.front());
    const std::shared_ptr<Player> player = players_.emplace_back(std::make_shared<Player>());
    player->commands = &commands_;
    player->number = ++joins_;
    const std::uint64_t seed = random_.bits();
    player->brain = random_.chance(0.8) ? make_bot_brain(*server_, seed)
                                        : make_random_brain(*server_->game, seed);
    Actor& actor = testbed_.join(
        {.resume = resume, .follow_rows = true, .first_sequence = room_.first.sequence});
    player->actor = &actor;
    actor.redials_from = testbed_.now();
    actor.drift_ppm = random_.chance(0.5) ? random_.integer(-10'000, 10'000) : 0;
    actor.sample_input = [it = player.get()](void* input) {
      play_as(it->client(), *it->brain, input, *it);
    };
    if (random_.chance(0.3)) actor.on_frame = [](const FrameData&) {};
    actor.frame_interval = 10ms + draw_time(random_, 100ms);
  }

  void remove(const std::shared_ptr<Player>& player) {
    const Client& client = player->client();
    if (client.stats().mismatches > 0) throw StormFailure{"views", "a checksum failed"};
    if (client.ending() == Ending::bad_packet)
      throw StormFailure{"views", std::string{client.ending_text()}};
    result_->counts["checksums"] += client.stats().checked;
    testbed_.remove(*std::exchange(player->actor, nullptr));
    players_.erase(std::ranges::find(players_, player));
  }

  void remove_ended() {
    for (const auto& player : std::vector(players_)) {
      if (player->client().status() == ClientStatus::closed) remove(player);
    }
  }

  void wait_for(const char* checker, const char* problem, const std::function<bool()>& condition) {
    const Time deadline = testbed_.now() + room_.hold + 30s;
    for (; !condition(); testbed_.run(250ms)) {
      if (testbed_.now() > deadline) throw StormFailure{checker, problem};
    }
  }

  void check_tick() {
    const Room& room = testbed_.room();
    memory_.note(room);
    secrets_.note(room.world(), room.settings());
    for (const auto& player : players_) {
      if (player->client().stats().sessions <= player->sessions_in_earlier_rooms) continue;
      if (secrets_.check(player->client(), player->checked)) ++result_->counts["views_searched"];
    }
  }

  void audit() {
    const std::array worlds{StoredWorld{std::string{RigDisk::world}, server_}};
    const bool counted = server_->persistent() ? check_stock(worlds, *testbed_.disk().store())
                                               : check_stock(*server_, testbed_.room().world());
    if (counted) ++result_->counts["audits"];
  }

  void weigh() {
    result_->memory_share =
        std::max(result_->memory_share, memory_.check(testbed_.last_room_bytes()));
  }

  const StormOptions* options_;
  const ServerInfo* server_;
  Random random_;
  StormResult* result_;
  Faults faults_;
  SecretCheck secrets_;
  CommandCheck commands_;
  MemoryCheck memory_;
  RoomOptions room_;
  Testbed testbed_;
  std::vector<std::shared_ptr<Player>> players_;
  std::size_t joins_ = 0;
};

}  // namespace

void storm_a_room(const StormOptions& options, Random random, StormResult& result) {
  RoomStorm storm{options, random, result};
  storm.rage();
  storm.heal();
  storm.clear_up();
}

}  // namespace tandem::detail
