#include "stored_world.hpp"

#include <array>
#include <fstream>
#include <sstream>

#include <tandem/cluster/detail/directory.hpp>
#include <tandem/rig/detail/testbed.hpp>
#include <tandem/store/detail/travellers.hpp>

#include "games.hpp"
#include "target.hpp"

namespace tandem::detail::fuzz {
namespace {

using namespace detail;

constexpr SecretKey ticket{1, 2};

/// So that the sample is the same at every run.
struct TimelessStore final : MemoryStore {
  Time now() override { return 1h; }
};

template <class Work>
void allowing_refusal(Work work) {
  try {
    work();
  } catch (const StoreError& error) {
    require(*error.what() != 0, "a refusal says why");
  }
}

void try_export(Store& store) {
  const bool sound = check_store(store, worlds(), {}).problems.empty();
  std::stringstream lines;
  if (!export_store(store, worlds(), lines, {}).problems.empty() || !sound) return;
  MemoryStore copy;
  try {
    import_store(copy, worlds(), lines, {});
  } catch (const StoreError& error) {
    require(false, std::string{"a sound store's export can be imported: "} + error.what());
  }
}

void try_directory(Store& store) {
  directory::survey(store);
  store.transaction([&] {
    directory::find_room(store, "realm/A", "two");
    directory::acquire(store, "realm", "one");
  });
  directory::remove_if_expired(store, "one");
}

/// As the guest who was saved last, so that their record is read.
void try_playing(const std::shared_ptr<Store>& store) {
  Identity player{.key = "guest"};
  store->scan(RigDisk::world, "player/",
              [&](std::string_view key, Bytes) { player.key = key.substr(key.find('/') + 1); });
  const RoomOptions options{.bots = 0, .identify = [&](const Credentials&) { return player; }};
  Testbed testbed{embedded::server_realm(), 1, options, {}, store};
  testbed.join({});
  testbed.use_random_input();
  testbed.run(300ms);
  testbed.restart();
}

}  // namespace

std::span<const StoredWorld> worlds() {
  static const std::array only{StoredWorld{std::string{RigDisk::world}, &embedded::server_realm()}};
  return only;
}

std::shared_ptr<Store> sample_store() {
  static const std::shared_ptr<Store> original = [] {
    auto store = std::make_shared<TimelessStore>();
    std::ifstream lines{REALM_SAVES};
    import_store(*store, worlds(), lines, {});
    travellers::Crossing crossing{
        1, "tundra", {.person = {"guest:1", "Zoë"}, .to = "realm"}, ticket};
    for (const Layout* cargo : embedded::server_realm().packed) {
      crossing.handoff.packed.push_back(
          {crossing.handoff.packed.size() + 1, cargo, cargo->initial});
    }
    store->transaction([&] {
      travellers::hand_off(*store, crossing);
      directory::renew(*store, {.id = "one", .url = "http://a.example", .games = {{"realm", {}}}},
                       false);
      directory::acquire(*store, "realm", "one");
      directory::find_room(*store, "realm/A", "one");
    });
    return store;
  }();
  auto copy = std::make_shared<TimelessStore>();
  for (const std::string_view world : sample_worlds) {
    original->scan(world, "", [&](std::string_view key, Bytes value) {
      copy->put(world, std::array{Store::Entry{std::string{key}, {value.begin(), value.end()}}});
    });
  }
  return copy;
}

void use_store(const std::shared_ptr<Store>& store) {
  allowing_refusal([&] { try_export(*store); });
  allowing_refusal([&] { try_directory(*store); });
  allowing_refusal([&] {
    store->transaction([&] {
      travellers::enter(*store,
                        {.place = "realm", .server = &embedded::server_realm(), .ticket = ticket});
    });
  });
  allowing_refusal([&] { allowing_missing_rows([&] { try_playing(store); }); });
}

}  // namespace tandem::detail::fuzz
