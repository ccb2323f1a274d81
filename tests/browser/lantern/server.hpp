#pragma once

#include <tandem/server.hpp>

// The least that makes a game, so that its view has a page to be drawn on.
namespace lantern {
using namespace tandem;

struct Input {
  bool unused{};
  TANDEM_FIELDS(unused)
};

struct Nothing {
  bool unused{};
  TANDEM_FIELDS(unused)
};

using Lantern = Game<Tables<Table<Nothing>>, Input, Rules<>>;

inline void join(Authority<Lantern>& w, Joined joined) { w.spawn(joined.player, Nothing{}); }

using LanternServer = Server<Lantern, Rules<join>>;

}  // namespace lantern
