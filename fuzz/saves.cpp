// Entries of a store, damaged behind their checksums. An input replaces one entry of the sample.

#include <array>

#include <tandem/core/utf8.hpp>

#include "packing.hpp"
#include "support/stored_world.hpp"
#include "support/target.hpp"

namespace tandem::detail::fuzz {
namespace {

using detail::Store;

/// The first three worlds have checksums.
bool is_sealed(std::size_t world, std::string_view key) { return world < 3 && key != "format"; }

}  // namespace

void try_input(Bytes input) {
  const std::shared_ptr<Store> store = sample_store();
  Script script{input};
  const std::size_t world = script.below(sample_worlds.size());
  const std::string key = string_of(script.piece());
  // No database gives a key that is not text.
  if (plain_text(key) != key) return;
  Buffer value(script.rest().begin(), script.rest().end());
  if (is_sealed(world, key)) value = detail::stored::seal(key, std::move(value));
  store->put(sample_worlds[world], std::array{Store::Entry{key, std::move(value)}});
  use_store(store);
}

std::vector<Buffer> seeds() {
  std::vector<Buffer> inputs;
  for (std::size_t world = 0; world < sample_worlds.size(); ++world) {
    sample_store()->scan(sample_worlds[world], "", [&](std::string_view key, Bytes value) {
      Buffer& input = inputs.emplace_back(1, static_cast<std::uint8_t>(world));
      Script::add_piece(input, buffer_of(key));
      if (is_sealed(world, key)) value = detail::stored::unseal(key, value);
      input.insert(input.end(), value.begin(), value.end());
    });
  }
  return inputs;
}

}  // namespace tandem::detail::fuzz
