#pragma once

#include <string>
#include <vector>

#include <tandem/cluster/detail/directory.hpp>
#include <tandem/core/random.hpp>

namespace tandem::detail {

using Servers = std::vector<const directory::Listing*>;

/// Of `servers`, which all have the game, those that could take a player, the best first. Players
/// are kept together, and on `self` until it is clearly busier than another.
Servers rank_for_room(Servers servers, const directory::Listing& self, const std::string& game,
                      bool is_public, KeyedRandom& random);

}  // namespace tandem::detail
