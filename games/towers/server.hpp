#pragma once

#include "server/bot.hpp"
#include "server/combat.hpp"
#include "server/intents.hpp"

namespace towers {

/// Tests and benchmarks stage their scenes with `Further` rules.
template <auto... Further>
using ServerWith =
    Server<Host,
           Rules<open_room, join, leave, point,
                 // Intents.
                 during_a_run<PlaceTower>, during_a_run<ReorderQueue>, during_a_run<MoveTower>,
                 during_a_run<AimTower>, during_a_run<PickCard>, during_a_run<Reroll>,
                 during_a_run<Banish>, during_a_run<NextWave>, during_a_run<CycleSpeed>,
                 during_a_run<Pause>, between_runs<ChooseStage>, between_runs<Start>,
                 between_runs<KeepGoing>,
                 // The systems of a step.
                 spawn, movement, status, shooting, projectiles, death, orbs, leak, level_up,
                 bot::play, no_run_is_on,
                 // Portals.
                 arcade::greet_visitor<Host>, arcade::go_home<Host>, arcade::keep_visitor<Host>,
                 arcade::pack_trophies<Host>, Further...>,
           Seats{.count = 4096, .by_code = true}>;

using TowersServer = ServerWith<>;

}  // namespace towers
