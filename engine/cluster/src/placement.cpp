#include "placement.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace tandem::detail {

Servers rank_for_room(Servers servers, const directory::Listing& self, const std::string& game,
                      bool is_public, KeyedRandom& random) {
  // Loads are a second old, so chance keeps every server from picking the same one.
  constexpr double scatter = 0.1;
  const auto has_seat = [&](const directory::Listing* server) {
    return is_public && server->offer(game)->free_seats > 0;
  };
  std::erase_if(servers, [&](const directory::Listing* server) {
    return !server->answers() || server->draining || (server->full && !has_seat(server));
  });
  std::map<const directory::Listing*, std::pair<bool, double>> ranks;
  for (const directory::Listing* server : servers) {
    const double handicap = server == &self ? 0 : random.real(scatter, 2 * scatter);
    ranks[server] = {!has_seat(server), server->load + handicap};
  }
  std::ranges::stable_sort(servers, {},
                           [&](const directory::Listing* each) { return ranks[each]; });
  return servers;
}

}  // namespace tandem::detail
