#include <tandem/replay/detail/view.hpp>

namespace tandem::detail {
namespace {

bool in_range(const TableInfo& table, Id id, const void* row, const Interest& interest) {
  if (!table.placed()) return true;
  const Vec place = table.place(id, row);
  const Vec half{table.cell_side / 2, table.cell_side / 2};
  const Vec low = place - half;
  const Vec high = place + half;
  // A cell does not include its far edges.
  const bool reaches = table.cell_side > 0 ? high.x > interest.low.x && high.y > interest.low.y
                                           : high.x >= interest.low.x && high.y >= interest.low.y;
  return reaches && low.x <= interest.high.x && low.y <= interest.high.y;
}

bool may_know(const World& world, const TableInfo& table, const RowHead& head, const void* row,
              PlayerId viewer, const Interest& interest) {
  if (head.audience == Audience::nobody) return false;
  if (head.owner == viewer || head.audience == Audience::everyone) return true;
  if (head.audience == Audience::in_range) return in_range(table, head.id, row, interest);
  const Seat* owner = world.seat(head.owner);
  const Seat* seat = world.seat(viewer);
  return head.audience == Audience::team && owner != nullptr && seat != nullptr &&
         seat->team != 0 && owner->team == seat->team;
}

}  // namespace

Knowledge::Knowledge(const ServerInfo& server, Simulation& simulation, World& world,
                     PlayerId viewer)
    : server_(&server), simulation_(&simulation), world_(&world), viewer_(viewer) {
  simulation.inspect(world);
  if (server.interest != nullptr) interest_ = server.interest(simulation, viewer);
}

bool Knowledge::covers(std::size_t table, const RowHead& head, const void* row) const {
  if (!may_know(*world_, server_->tables[table], head, row, viewer_, interest_)) return false;
  if (server_->filters[table] == nullptr) return true;
  simulation_->inspect(*world_, head);
  return server_->filters[table](*simulation_, row, viewer_);
}

World view_of(const ServerInfo& server, Simulation& simulation, World& world, PlayerId viewer) {
  World view{server.game->tables};
  view.tick = world.tick;
  view.seed = world.seed;
  view.speed = world.speed;
  const Knowledge knowledge(server, simulation, world, viewer);
  for (std::size_t t = first_game_table; t < view.tables.size(); ++t) {
    const TableData& table = world.tables[t];
    for (std::size_t i = 0; i < table.size(); ++i) {
      if (knowledge.covers(t, table.head(i), table.row(i))) view.tables[t].append(table, i);
    }
  }
  return view;
}

}  // namespace tandem::detail
