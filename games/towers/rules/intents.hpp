#pragma once

#include <string_view>

#include "rows.hpp"

// What a player can ask for. None names a player: the engine says who sent it.
namespace towers {

/// Builds the first tower of the sender's queue.
struct PlaceTower {
  Tile tile;
  Aim aim;
  TANDEM_FIELDS(tile, aim)
};

struct ReorderQueue {
  TowerKind next{};
  TANDEM_FIELDS(next)
};

struct MoveTower {
  Tile from, to;
  TANDEM_FIELDS(from, to)
};

struct AimTower {
  Tile tile;
  Aim aim;
  TANDEM_FIELDS(tile, aim)
};

struct PickCard {
  Deal deal;
  Int<0, 2> place;  ///< In the offer.
  TANDEM_FIELDS(deal, place)
};

struct Reroll {
  Deal deal;
  TANDEM_FIELDS(deal)
};

struct Banish {
  Deal deal;
  Int<0, 2> place;
  TANDEM_FIELDS(deal, place)
};

/// It names the wave, so that two players who call at once call one.
struct NextWave {
  Int<0, 9999> wave;
  TANDEM_FIELDS(wave)
};

struct CycleSpeed {};

struct Pause {
  bool paused{};
  TANDEM_FIELDS(paused)
};

struct ChooseStage {
  StageNumber stage;
  TANDEM_FIELDS(stage)
};

/// From the lobby, or from an end screen.
struct Start {};

/// After a win: endless waves.
struct KeepGoing {};

using Intents =
    Commands<PlaceTower, ReorderQueue, MoveTower, AimTower, PickCard, Reroll, Banish, NextWave,
             CycleSpeed, Pause, ChooseStage, Start, KeepGoing, arcade::GoHome>;

TANDEM_ENUM(Reason, not_running, still_running, not_creator, not_won, blocked_tile, taken_tile,
            empty_queue, not_in_queue, no_tower, not_aimed, stale_card, no_rerolls, no_banishes,
            wave_entering, wave_gone)

/// An event for the sender of an intent that changed nothing.
struct Refused {
  Reason reason{};
  TANDEM_FIELDS(reason)
};

constexpr std::string_view text_of(Reason reason) {
  switch (reason) {
    case Reason::not_running: return "No run is under way";
    case Reason::still_running: return "A run is under way";
    case Reason::not_creator: return "The room's creator starts the run";
    case Reason::not_won: return "Endless waves come after a win";
    case Reason::blocked_tile: return "Nothing can be built there";
    case Reason::taken_tile: return "A tower already stands there";
    case Reason::empty_queue: return "You have no tower to build";
    case Reason::not_in_queue: return "That tower is not in your queue";
    case Reason::no_tower: return "That tower is no longer there";
    case Reason::not_aimed: return "That tower aims by itself";
    case Reason::stale_card: return "That card is no longer on offer";
    case Reason::no_rerolls: return "You have no rerolls left";
    case Reason::no_banishes: return "You have no banishes left";
    case Reason::wave_entering: return "The last wave is still arriving";
    case Reason::wave_gone: return "That wave cannot be called";
  }
  return {};
}

}  // namespace towers
