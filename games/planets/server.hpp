#pragma once

#include "server/bot.hpp"
#include "server/combat.hpp"
#include "server/conquest.hpp"
#include "server/match.hpp"
#include "server/sight.hpp"
#include "server/teams.hpp"

namespace planets {

/// Tests and benchmarks stage their scenes with `Further` rules.
template <auto... Further>
using ServerWith =
    Server<Host,
           Rules<open_room, join, leave, note_origin, take_damage, muster,  // On messages.
                 contest, referee, even_out_teams, respawn,                 // On every step.
                 tint_lamps, follow_screen, take_bearings,                  // Before a snapshot.
                 interest, play_bot, decided,
                 // Portals.
                 arcade::greet_visitor<Host>, arcade::go_home<Host>, arcade::keep_visitor<Host>,
                 arcade::pack_trophies<Host>, Further...>,
           Seats{.count = 16, .bots = most_seats, .most = most_seats}>;

using PlanetsServer = ServerWith<>;

}  // namespace planets
