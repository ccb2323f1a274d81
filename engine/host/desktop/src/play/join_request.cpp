#include "play/join_request.hpp"

#include <tandem/sim/detail/info.hpp>

namespace tandem::detail::desktop {

Meeting meeting_of(const PlayableGame& game) {
  if (game.server->persistent()) return Meeting::one_world;
  return game.server->seats.by_code ? Meeting::by_code : Meeting::public_rooms;
}

Way main_way(const PlayableGame& game, const std::string& room) {
  switch (meeting_of(game)) {
    case Meeting::public_rooms: return room.empty() ? Way::any_public : Way::join_or_open;
    case Meeting::by_code: return room.empty() ? Way::create : Way::join;
    case Meeting::one_world: break;
  }
  return Way::any_public;
}

}  // namespace tandem::detail::desktop
