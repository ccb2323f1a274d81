#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include <tandem/room/passage.hpp>
#include <tandem/sim/portals.hpp>
#include <tandem/store/detail/parcel.hpp>

namespace tandem::detail {

inline constexpr std::string_view joined_elsewhere_text = "You joined again from somewhere else.";
inline constexpr std::string_view unreadable_text =
    "Your saved game cannot be read just now. It has not been touched.";

/// One room's side of the portals. No call waits. One that takes a `request` gets one answer with
/// that number, however long the database is away, and the host then calls `Room::attend`.
class Border {
 public:
  struct Papers {
    Person person;  ///< Without a key, if they showed only a ticket.
    bool logged_in = false;
    std::optional<Ticket> ticket;
  };

  /// The answers to `enter`. This room now owns the player.
  struct Admitted {
    std::uint64_t request;
    Person person;
    std::uint64_t visit;
    Destination from;
    std::vector<Parcel> parcels;
    std::size_t other_parcels;
  };
  /// To a match: they have never travelled, and play as anyone does.
  struct Stranger {
    std::uint64_t request;
  };
  struct Refused {
    std::uint64_t request;
    std::string reason;
  };
  /// Also the answer to `depart`, where nothing means that another room has taken the player.
  struct SentOn {
    std::uint64_t request;
    std::optional<Passage> passage;
  };

  /// The answer to `reserve`.
  struct Reserved {
    std::uint64_t request;
    Barrier barrier;
    Passage passage;  ///< Without a ticket.
  };

  /// That visit has begun in another room, so any earlier one is over.
  struct Recalled {
    std::string key;
    std::uint64_t visit;
  };

  using News = std::variant<Admitted, Stranger, Refused, SentOn, Reserved, Recalled, Signpost>;

  Border() = default;
  Border(const Border&) = delete;
  Border& operator=(const Border&) = delete;
  virtual ~Border() = default;

  virtual void enter(std::uint64_t request, Papers papers) = 0;
  /// The room has done with one whom it admitted.
  virtual void forget(const std::string& key) = 0;
  /// Asks for a seat to be held for that player.
  virtual void reserve(std::uint64_t request, const std::string& key, const Destination& to) = 0;

  // In a persistent world, these two are written with its next save.
  /// Without a passage, the player has gone already, and gets no ticket.
  virtual void depart(std::uint64_t request, Handoff handoff, std::optional<Passage> passage) = 0;
  virtual void unpack(const std::string& key, std::vector<std::uint64_t> parcels) = 0;

  /// All that has come since the last call, oldest first.
  virtual std::vector<News> take_news() = 0;
};

}  // namespace tandem::detail
