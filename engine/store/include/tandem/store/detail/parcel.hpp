#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include <tandem/core/random.hpp>
#include <tandem/schema/detail/layout.hpp>

namespace tandem::detail {

/// The most parcels that a player carries. Beyond it, portals turn them back.
inline constexpr std::size_t max_luggage = 64;

/// One piece of cargo between two games.
struct Parcel {
  std::uint64_t id = 0;
  const Layout* layout = nullptr;
  std::vector<std::byte> value;
};

/// What always travels.
struct Person {
  std::string key;  ///< An `Identity::key`. Empty for one who has yet to be told from their ticket.
  std::string name;
  SecretKey token{};  ///< With which they are a guest.
};

/// A player's leaving through a portal.
struct Handoff {
  Person person;
  std::uint64_t visit = 0;  ///< That is ending.
  std::string to;
  std::vector<Parcel> packed;
  /// The parcels that a match was shown. They stayed in the store, and `packed` replaces them.
  std::vector<std::uint64_t> borrowed;
};

}  // namespace tandem::detail
