#pragma once

#include <cstdint>
#include <string>

#include <tandem/room/protocol.hpp>

namespace tandem::detail::desktop {

/// Why the player is not playing, and what they can do about it.
struct Notice {
  enum class Remedy : std::uint8_t { none, retry, other_room, as_guest };

  std::string title;
  std::string text;
  Remedy remedy = Remedy::retry;
};

struct Farewell {
  Ending ending = Ending::none;
  std::string text;
  bool was_seated = false;
  bool showed_login = false;
};

inline Notice notice_of(const Farewell& farewell) {
  using Remedy = Notice::Remedy;
  const std::string& text = farewell.text;
  switch (farewell.ending) {
    case Ending::full: return {"No free seat", text};
    case Ending::no_such_room: return {"No such room", text, Remedy::other_room};
    case Ending::refused:
      return {"Cannot join", text, farewell.showed_login ? Remedy::as_guest : Remedy::retry};
    case Ending::wrong_version:
      return {"Another version",
              "The server runs another build of this game than this program does.", Remedy::none};
    case Ending::travelled:
      return {"Cannot follow", "That portal leads to a game that this program does not have."};
    case Ending::lost:
    case Ending::timed_out:
      return {farewell.was_seated ? "Connection lost" : "Cannot reach the server", text};
    default: return {"Disconnected", text};
  }
}

}  // namespace tandem::detail::desktop
