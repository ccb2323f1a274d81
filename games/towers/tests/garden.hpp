#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <deque>
#include <string_view>
#include <utility>
#include <vector>

#include <tandem/rig/detail/open_rig.hpp>

#include "server.hpp"

namespace towers {

inline bool waves_wait = true;

inline void hold_waves(Host& w) {
  if (waves_wait) books_of(w).next_wave.start(1min);
}

inline CardNumber card_named(std::string_view name) {
  const auto* card = std::ranges::find(cards, name, &Card::name);
  EXPECT_NE(card, cards.end()) << name;
  return card - cards.begin();
}

/// A room on the Meadow whose world a test arranges. Its path begins along row 2, from the left.
class Garden : public detail::OpenRig<ServerWith<hold_waves>> {
 public:
  /// In the lobby.
  explicit Garden(const detail::OpenRigOptions& options = {}, Options game = {})
      : OpenRig(options, game) {
    waves_wait = true;
    for (int i = 0; i < options.clients; ++i) listen_to(client(static_cast<std::size_t>(i)));
    run(1s);
  }

  /// No wave comes unless `waves_wait` is cleared, or it is called.
  void start() { EXPECT_EQ(ask(0, Start{}), Objection{}); }

  detail::OpenRigClient<Towers> admit(detail::ClientOptions options = {}) {
    const detail::OpenRigClient<Towers> added = join(std::move(options));
    listen_to(added);
    run(1s);
    return added;
  }

  /// Sends an intent, and gives the reason if it was refused.
  template <class Intent>
  Objection ask(std::size_t index, const Intent& intent) {
    refusals[index].clear();
    EXPECT_TRUE(client(index).send(intent));
    run(400ms);
    return refusals[index].empty() ? Objection{} : refusals[index].back();
  }

  void build(TowerKind kind, Tile tile, double aim = 0) {
    arrange([&](Host& w) { w.spawn(Tower{kind, tile, aim, player(0)}, Reload{}); });
  }
  /// `count` of them, from `distance` back, `gap` apart.
  void release(EnemyKind kind, double distance, double toughness, int count = 1, double gap = 0) {
    arrange([&](Host& w) {
      for (int i = 0; i < count; ++i) spawn_enemy(w, kind, toughness, 0, distance - (gap * i));
    });
  }
  void grant(std::string_view card, std::size_t index = 0) {
    arrange([&](Host& w) { take_card(w, player(index), card_named(card)); });
  }

  PlayerId player(std::size_t index) { return client(index).player(); }
  template <class Row>
  const Row& of(std::size_t index) {
    return *all<Row>().find(Id::of(player(index)));
  }
  template <class Row>
  const Row& the() {
    return *all<Row>().find(sole_id);
  }
  const Run& current_run() { return the<Run>(); }
  const Enemy& enemy(std::size_t index = 0) { return all<Enemy>()[index].row; }
  int lost_by(std::size_t index) { return enemy(index).full_health - enemy(index).health; }
  int wounded() {
    int count = 0;
    for (std::size_t i = 0; i < all<Enemy>().size(); ++i) count += lost_by(i) > 0 ? 1 : 0;
    return count;
  }

  /// Of the game's own tables, and so not of the time.
  std::uint64_t state() {
    std::uint64_t hash = room().world().secret.drawn();
    const auto& tables = room().world().tables;
    for (std::size_t t = detail::first_game_table; t < tables.size(); ++t)
      hash = tables[t].hash(hash);
    return hash;
  }

  std::deque<std::vector<Reason>> refusals;

 private:
  void listen_to(detail::OpenRigClient<Towers> added) {
    added.on_frame(
        [&heard = refusals.emplace_back()](const Frame<Towers>& frame) {
          for (const Refused refused : frame.events<Refused>()) heard.push_back(refused.reason);
        },
        30);
  }
};

}  // namespace towers
