#pragma once

#include "server/bot.hpp"
#include "server/combat.hpp"
#include "server/conquest.hpp"
#include "server/match.hpp"
#include "server/sight.hpp"
#include "server/teams.hpp"

namespace planets {

using PlanetsServer =
    Server<Host,
           Rules<open_room, join, leave, note_origin, take_damage, muster,  // on messages
                 contest, referee, even_out_teams, respawn, tint_lamps, follow_screen,
                 take_bearings, interest, play_bot>,
           Seats{.count = 16, .bots = most_seats, .most = most_seats}>;

}  // namespace planets
