#pragma once

#include <tandem/server.hpp>

// The least that makes a persistent game, so that its view has a page to be drawn on.
namespace lantern {
using namespace tandem;

struct Input {
  bool unused{};
  TANDEM_FIELDS(unused)
};

struct Visitor {
  Int<0, 999> visits;
  Name first_name;  ///< Tells players apart, whatever they call themselves later.
  TANDEM_FIELDS(visits, first_name)
};

using Lantern = Game<Tables<Table<Visitor, Saved::with_player>>, Input, Rules<>>;

inline void join(Authority<Lantern>& w, Joined joined) {
  const Id id = Id::of(joined.player);
  const Visitor* known = w.find<Visitor>(id);
  Visitor visitor = known != nullptr ? *known : Visitor{.first_name = joined.name};
  ++visitor.visits;
  w.put(id, visitor, joined.player);
}

using LanternServer = Server<Lantern, Rules<join>>;

}  // namespace lantern
