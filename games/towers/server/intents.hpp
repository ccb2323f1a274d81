#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>

#include "deck.hpp"
#include "run.hpp"

// Each intent is a function that either does it, or changes nothing and says why not.
namespace towers {

using Objection = std::optional<Reason>;

inline constexpr double settling_seconds = 2;

inline Hand& senders_hand(Host& w) { return w.edit_at<Hand>(w.sender()); }

inline Objection attempt(Host& w, PlaceTower place) {
  Hand& hand = senders_hand(w);
  if (hand.queue.empty()) return Reason::empty_queue;
  if (const Objection obstacle = obstacle_on(place.tile, board_of(w), w.all<Tower>()))
    return obstacle;
  w.spawn(Tower{.kind = hand.queue[0], .tile = place.tile, .aim = place.aim, .builder = w.sender()},
          Reload{});
  hand.queue.erase(0);
  credit(w, w.sender(), &Figures::towers, 1);
  return {};
}

inline Objection attempt(Host& w, ReorderQueue reorder) {
  auto& queue = senders_hand(w).queue;
  auto* chosen = std::ranges::find(queue, reorder.next);
  if (chosen == queue.end()) return Reason::not_in_queue;
  std::rotate(queue.begin(), chosen, chosen + 1);
  return {};
}

inline Objection attempt(Host& w, MoveTower move) {
  for (auto [id, owner, tower] : w.edit<Tower>()) {
    if (tower.tile != move.from) continue;
    if (const Objection obstacle = obstacle_on(move.to, board_of(w), w.all<Tower>()))
      return obstacle;
    tower.tile = move.to;
    tower.settling = true;
    auto& reload = w.edit_at<Reload>(id).seconds;
    reload = maths::max(reload, settling_seconds);
    return {};
  }
  return Reason::no_tower;
}

inline Objection attempt(Host& w, AimTower turn) {
  Tower* tower = tower_on(turn.tile, w.edit<Tower>());
  if (tower == nullptr) return Reason::no_tower;
  if (type_of(tower->kind).attack != Attack::beam) return Reason::not_aimed;
  tower->aim = turn.aim;
  return {};
}

inline bool on_offer(const Hand& hand, Deal deal, int place) {
  return deal == hand.deal && static_cast<std::size_t>(place) < hand.offer.size();
}

inline Objection attempt(Host& w, PickCard pick) {
  Hand& hand = senders_hand(w);
  if (!on_offer(hand, pick.deal, pick.place)) return Reason::stale_card;
  take_card(w, w.sender(), hand.offer[static_cast<std::size_t>(pick.place.value())]);
  --hand.picks;
  deal(w, Id::of(w.sender()));
  return {};
}

inline Objection attempt(Host& w, Reroll reroll) {
  Hand& hand = senders_hand(w);
  if (!on_offer(hand, reroll.deal, 0)) return Reason::stale_card;
  if (hand.rerolls == 0) return Reason::no_rerolls;
  --hand.rerolls;
  deal(w, Id::of(w.sender()));
  return {};
}

inline Objection attempt(Host& w, Banish banish) {
  Hand& hand = senders_hand(w);
  if (!on_offer(hand, banish.deal, banish.place)) return Reason::stale_card;
  if (hand.banishes == 0) return Reason::no_banishes;
  --hand.banishes;
  const Id slot = Id::of(w.sender());
  const auto place = static_cast<std::size_t>(banish.place.value());
  w.edit_at<Deck>(slot).banished[static_cast<std::size_t>(hand.offer[place].value())] = true;
  hand.offer.erase(place);
  draw_card(w, slot, place, false);
  ++hand.deal;
  return {};
}

inline Objection attempt(Host& w, NextWave next) {
  const Run& run = run_of(w);
  if (next.wave != run.wave + 1 || !waves_remain(run)) return Reason::wave_gone;
  if (run.entering) return Reason::wave_entering;
  call_wave_early(w);
  return {};
}

inline Objection attempt(Host& w, CycleSpeed /*cycle*/) {
  auto& speed = run_of(w).speed;
  speed = (speed % speed.max()) + 1;
  set_pace(w);
  return {};
}

inline Objection attempt(Host& w, Pause pause) {
  run_of(w).paused = pause.paused;
  run_of(w).paused_by = pause.paused ? w.sender() : PlayerId{};
  set_pace(w);
  return {};
}

inline Objection attempt(Host& w, ChooseStage choice) {
  run_of(w).next_stage = choice.stage;
  return {};
}

inline Objection attempt(Host& w, Start /*start*/) {
  if (!may_start(w, w.sender())) return Reason::not_creator;
  begin_run(w);
  return {};
}

inline Objection attempt(Host& w, KeepGoing /*keep_going*/) {
  Run& run = run_of(w);
  if (run.phase != Phase::won) return Reason::not_won;
  run.phase = Phase::running;
  run.endless = true;
  await_wave(w, waves::wait / 2, team_size(w));
  set_pace(w);
  return {};
}

template <class Intent>
void answer(Host& w, Intent intent, Objection untimely) {
  const Objection objection = untimely ? untimely : attempt(w, intent);
  if (objection) w.tell(w.sender(), Refused{*objection});
}

// The rules that handle intents.

template <class Intent>
void during_a_run(Host& w, Intent intent) {
  answer(w, intent, running(w) ? Objection{} : Reason::not_running);
}

template <class Intent>
void between_runs(Host& w, Intent intent) {
  answer(w, intent, running(w) ? Reason::still_running : Objection{});
}

}  // namespace towers
