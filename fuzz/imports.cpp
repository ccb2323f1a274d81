// What `store import` reads.

#include <sstream>

#include "support/stored_world.hpp"
#include "support/target.hpp"

namespace tandem::detail::fuzz {

void try_input(Bytes input) {
  const auto store = std::make_shared<detail::MemoryStore>();
  std::istringstream lines{string_of(input)};
  try {
    import_store(*store, worlds(), lines, {});
  } catch (const detail::StoreError&) {
    for (const std::string_view world : sample_worlds) {
      store->scan(world, "",
                  [](std::string_view, Bytes) { require(false, "it is all or nothing"); });
    }
    return;
  }
  use_store(store);
}

std::vector<Buffer> seeds() {
  std::stringstream whole;
  export_store(*sample_store(), worlds(), whole, {});
  std::vector<Buffer> inputs{buffer_of(whole.str())};

  // Most of that is a chunk's tiles, so each record also goes with only the first line.
  std::string head;
  std::getline(whole, head);
  for (std::string line; std::getline(whole, line);) {
    inputs.push_back(
        buffer_of(head + '\n' + line.append("\n{\"end\":true,\"worlds\":1,\"records\":1}\n")));
  }
  return inputs;
}

}  // namespace tandem::detail::fuzz
