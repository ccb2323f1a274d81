#pragma once

#include <algorithm>
#include <type_traits>

#include <tandem/sim/detail/simulation.hpp>

// Finds what a server's rules take from portals, and what they hand them.
namespace tandem::detail {

template <class Message>
struct CargoOf {
  using Type = void;
};
template <class Cargo>
struct CargoOf<Arrived<Cargo>> {
  using Type = Cargo;
};

template <class Message>
inline constexpr bool is_from_portals =
    std::is_same_v<Message, Departing> || std::is_same_v<Message, TurnedBack> ||
    std::is_same_v<Message, Signpost> || !std::is_void_v<typename CargoOf<Message>::Type>;

template <class Message>
void announce_notice(Simulation& simulation, PlayerId player, const void* value) {
  simulation.announce(player, tag_of<Message>, value, sizeof(Message));
}

template <class Cargo>
void announce_cargo(Simulation& simulation, PlayerId player, const void* value) {
  const Arrived<Cargo> arrived{player, *static_cast<const Cargo*>(value)};
  announce_notice<Arrived<Cargo>>(simulation, player, &arrived);
}

/// `Traits` are those of a rule that handles a message from the portals.
template <class Traits>
void add_portal_rule(ServerInfo& server) {
  static_assert(std::is_void_v<typename Traits::Row>,
                "Tandem: messages from portals go to the world: write rule(Authority&, Message)");
  if (!server.has_portals()) {
    server.notices = {{&layout_of<TurnedBack>(), &announce_notice<TurnedBack>},
                      {&layout_of<Signpost>(), &announce_notice<Signpost>}};
  }
  using Taken = typename CargoOf<typename Traits::Message>::Type;
  if constexpr (!std::is_void_v<Taken>) {
    const Layout* layout = &layout_of<Taken>();
    if (std::ranges::find(server.notices, layout, &NoticeInfo::layout) == server.notices.end()) {
      server.notices.push_back({layout, &announce_cargo<Taken>});
    }
  }
  if constexpr (!std::is_void_v<typename Traits::Cargo>) {
    server.packed.push_back(&layout_of<typename Traits::Cargo>());
  }
}

}  // namespace tandem::detail
