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
  if (w.find<Visitor>(id) == nullptr) w.put(id, Visitor{.first_name = joined.name}, joined.player);
  ++w.edit<Visitor>(id)->visits;
}

using LanternServer = Server<Lantern, Rules<join>>;

}  // namespace lantern
