#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tandem/store/detail/parcel.hpp>
#include <tandem/store/detail/store.hpp>

#include "json_input.hpp"

// How a player's whereabouts and luggage are stored: as JSON, with a checksum.
namespace tandem::detail::stored {

/// No game has such a name.
inline constexpr std::string_view travellers_world = "@travellers";
inline constexpr std::string_view tickets_world = "@tickets";
inline constexpr int traveller_format = 1;

/// It describes its own fields, so that it outlives a change to its struct.
struct StoredParcel {
  std::uint64_t id = 0;
  std::string held_by;  ///< The world that has been given it, and has yet to save; or empty.
  std::string name;
  std::string shape;   ///< JSON.
  std::string fields;  ///< JSON.

  static StoredParcel of(const Parcel& parcel);
  /// Nothing if it does not fit that struct.
  std::optional<Parcel> as(const Layout& layout) const;
};

struct TravellerEntry {
  struct Done {
    std::string place;
    std::uint64_t id = 0;
  };

  std::string place;
  std::string from;
  bool in_transit = false;  ///< They have left `from`, and no room of `place` has them yet.
  std::uint64_t visit = 0;
  std::vector<StoredParcel> luggage;

  // Of use only while the processes that wrote them live, so an export has none of these.
  std::string mailbox;
  std::string ticket;          ///< Its key, or empty.
  std::vector<Done> handoffs;  ///< The latest from each place, oldest first.

  std::string json() const;
  /// Throws StoreError.
  static TravellerEntry read(const JsonInput& json);
  std::string exported() const;
};

std::optional<TravellerEntry> load_traveller(Store& store, const std::string& key);
void save_traveller(Store& store, const std::string& key, const TravellerEntry& entry);

/// In the order of their keys. `skip` is told why one cannot be read.
void for_each_traveller(Store& store,
                        const std::function<void(const std::string&, const TravellerEntry&)>& visit,
                        const std::function<void(const std::string&)>& skip);

/// JSON with the checksum of `seal`.
void put_sealed(Store& store, std::string_view world, const std::string& key,
                std::string_view json);
JsonInput parse_sealed(std::string_view key, Bytes value);

}  // namespace tandem::detail::stored
