#pragma once

#include "server/bot.hpp"
#include "server/chests.hpp"
#include "server/heroes.hpp"
#include "server/hill.hpp"
#include "server/land.hpp"
#include "server/stock.hpp"

namespace realm {

/// Tests add `Further` rules.
template <auto... Further>
using ServerWith =
    Server<Host,
           Rules<open_realm, make_chunk, people_chunk, join,
                 // Commands and messages.
                 drink, drop, stow, take, say, hurt_hero, hurt_creature, follow_chest_tile,
                 // Every step, after the shared rules.
                 pick_up, follow, tend_creatures, rule_hill, start_glitches, end_glitch,
                 // Portals.
                 post_sign, line_up_gates, open_hidden_gate, take_travellers, turn_back,
                 pack_belongings, unpack_belongings, shelve_trophies,
                 // What storms count.
                 items_in<Pack>, items_in<Chest>, items_in<Belongings>, item_lying, items_minted,
                 // Who knows what.
                 interest, can_look_into, can_see_gate, bot::play, Further...>,
           Seats{.count = 1000, .bots = 5}>;

using RealmServer = ServerWith<>;

}  // namespace realm
