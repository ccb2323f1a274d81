#include <tandem/frame/detail/frame_data.hpp>

#include <utility>

#include <tandem/schema/detail/operations.hpp>

namespace tandem::detail {

void ShownTable::begin_frame() {
  std::swap(rows, previous);
  rows.clear();
  changed.clear();
  appeared.clear();
  appearances.clear();
  vanished.clear();
  removals.clear();
}

void ShownTable::find_changes() {
  std::size_t was = 0;
  for (std::size_t now = 0; now < rows.size(); ++now) {
    const RowHead& head = rows.head(now);
    while (was < previous.size() && previous.head(was).id < head.id) ++was;
    if (was == previous.size() || previous.head(was).id != head.id) continue;
    if (previous.head(was).owner != head.owner ||
        !equal_objects(rows.layout(), previous.row(was), rows.row(now))) {
      changed.push_back({was, now});
    }
  }
}

}  // namespace tandem::detail
