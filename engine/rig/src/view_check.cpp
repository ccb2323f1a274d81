#include <tandem/rig/detail/view_check.hpp>

#include <vector>

#include <tandem/replay/detail/view.hpp>
#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {
namespace {

/// The first field that is neither exact nor on the grid for drawing.
std::string first_difference(const Layout& layout, const void* truth, const void* seen) {
  const auto* bytes = static_cast<const std::byte*>(truth);
  std::vector<std::byte> drawn(bytes, bytes + layout.size);
  round_to_draw_grid(layout, drawn.data());
  if (equal_objects(layout, drawn.data(), seen)) return {};
  std::string found;
  for_each_difference(layout, truth, seen,
                      [&](std::size_t leaf, std::int32_t real, std::int32_t got) {
                        if (!found.empty()) return;
                        found = "has " + layout.leaf_name(leaf) + " at " + std::to_string(got) +
                                " steps, not " + std::to_string(real);
                      });
  return found;
}

}  // namespace

std::string check_view(const ServerInfo& server, World& truth, PlayerId viewer, const World& view) {
  Simulation simulation{server};
  const Knowledge knowledge(server, simulation, truth, viewer);
  if (view.speed != truth.speed) return "the game speed differs";

  for (std::size_t t = first_game_table; t < view.tables.size(); ++t) {
    const TableData& real = truth.tables[t];
    const TableData& seen = view.tables[t];
    const auto problem = [&](Id id, const std::string& what) {
      return std::string{real.layout().name} + " " + std::to_string(id.bits) + " " + what;
    };
    for (std::size_t i = 0; i < seen.size(); ++i) {
      if (real.find(seen.head(i).id) == TableData::absent)
        return problem(seen.head(i).id, "does not exist");
    }
    for (std::size_t i = 0; i < real.size(); ++i) {
      const RowHead& head = real.head(i);
      const bool allowed = knowledge.covers(t, head, real.row(i));
      const std::size_t index = seen.find(head.id);
      if (allowed != (index != TableData::absent)) {
        return problem(head.id, allowed ? "is missing" : "should be hidden");
      }
      if (!allowed) continue;
      if (seen.head(index).owner != head.owner) return problem(head.id, "has the wrong owner");
      const std::string difference = first_difference(real.layout(), real.row(i), seen.row(index));
      if (!difference.empty()) return problem(head.id, difference);
    }
  }
  return {};
}

}  // namespace tandem::detail
