#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <tandem/sim/detail/info.hpp>
#include <tandem/store/detail/parcel.hpp>
#include <tandem/store/detail/store.hpp>

// Where each player is, and what they carry between games. Every call belongs in a transaction,
// holds that player's entry until it ends, and throws StoreError if it fails.
//
// Two things make this safe whatever crashes, or is done twice:
// - Each change of owner raises the player's `visit`, and only that visit's room can move them on.
// - Cargo is either here or in a world's save, as a world's writes here are part of its save. A
//   world marks the parcels that it has been given until that save, so that no other gets them.
namespace tandem::detail::travellers {

inline constexpr Duration ticket_life = 30s;

/// Someone at the door of a room.
struct Entering {
  std::string place;
  const ServerInfo* server = nullptr;
  std::string mailbox;  ///< Of the process, where a later owner tells it to let go.
  Person person;        ///< Who they have shown themselves to be, if anyone.
  bool logged_in = false;
  std::optional<SecretKey> ticket;
  /// A player who was last in one of these worlds belongs there, and is sent on with `new_ticket`.
  std::vector<std::string> other_worlds;
  SecretKey new_ticket{};
};

struct Entered {
  enum class Outcome : std::uint8_t {
    admitted,
    belongs_elsewhere,  ///< In `place`.
    stranger,           ///< To a match: they have never travelled.
    bad_ticket,
  };

  Outcome outcome = Outcome::admitted;
  Person person;
  std::uint64_t visit = 0;
  std::string place;            ///< If admitted, where they have come from; or empty.
  std::vector<Parcel> parcels;  ///< Those that the game has a use for.
  std::size_t other_parcels = 0;
  /// The room that had them until now, if any.
  std::string former_place;
  std::string former_mailbox;
};

Entered enter(Store& store, const Entering& entering);

/// One attempt at a handoff. Another with the same `id` does nothing.
struct Crossing {
  std::uint64_t id = 0;
  std::string from;
  Handoff handoff;
  std::optional<SecretKey> ticket;
};

/// False if another room has taken the player meanwhile, so that the ticket is worthless. What was
/// packed still joins their luggage, unless it stands for parcels that were only borrowed.
bool hand_off(Store& store, const Crossing& crossing);

/// These parcels are now rows in the save.
void unpack(Store& store, const std::string& key, std::span<const std::uint64_t> parcels);

/// Each piece of that cargo in anyone's luggage.
void for_each_parcel(Store& store, const Layout& cargo,
                     const std::function<void(const Parcel&)>& visit);

/// 0 for one who has never travelled. It needs no transaction.
std::uint64_t visit_of(Store& store, const std::string& key);

}  // namespace tandem::detail::travellers
