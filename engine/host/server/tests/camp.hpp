// A small persistent game. Each stone that a camper lays is counted twice: with them, and with
// the chunk.
#pragma once

#include <stdexcept>

#include <tandem/server.hpp>

namespace camp {
using namespace tandem;

struct Input {
  bool waving{};
  TANDEM_FIELDS(waving)
};
struct Camper {
  Name name;
  Int<0, 1000> laid;
  TANDEM_FIELDS(name, laid)
};
struct Cairn {
  Int<0, 1000> stones;
  TANDEM_FIELDS(stones)
};

struct Lay {
  bool stumble{};  ///< The rules throw between the two counts.
  TANDEM_FIELDS(stumble)
};

using World = Tables<Table<Camper, Audience::owner, Saved::with_player>,
                     Table<Cairn, Cells{16}, Saved::with_chunk>>;
using Camp =
    Game<World, Input, Rules<>, Settings{.tick_rate = 30, .snapshot_rate = 30}, Commands<Lay>>;
using Host = Authority<Camp>;

inline void make_chunk(Host& w, NewChunk made) { w.put(Id::of(made.cell), Cairn{}); }

inline void join(Host& w, Joined joined) {
  const Id id = Id::of(joined.player);
  const Camper* known = w.find<Camper>(id);
  w.put(id, Camper{joined.name, known != nullptr ? known->laid.value() : 0}, joined.player);
}

inline void lay(Camper& camper, Lay order, Host& w) {
  ++camper.laid;
  if (order.stumble) throw std::runtime_error("stumbled");
  if (Cairn* cairn = w.edit<Cairn>(Id::of(Cell{0, 0}))) ++cairn->stones;
}

inline Interest interest(const Host& /*w*/, PlayerId /*viewer*/) {
  return chunks_around({8, 8}, 16);
}

using CampServer = Server<Host, Rules<make_chunk, join, lay, interest>, Seats{.count = 8}>;

}  // namespace camp
