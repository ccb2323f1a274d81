#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include <tandem/desktop/program.hpp>
#include <tandem/link/resume.hpp>

namespace tandem::detail::desktop {

enum class Way : std::uint8_t { alone, any_public, create, join, join_or_open, portal };

/// How a game's players find each other.
enum class Meeting : std::uint8_t { public_rooms, by_code, one_world };

Meeting meeting_of(const PlayableGame& game);

/// What the main button does, and `--name`. `room` may be empty.
Way main_way(const PlayableGame& game, const std::string& room);

struct JoinRequest {
  /// Under which its tokens are kept.
  std::string place() const { return server + "/" + std::string(game->name); }

  const PlayableGame* game = nullptr;
  Way way = Way::alone;
  std::string name;
  std::string server;  ///< As `server_url` spells it.
  std::string room;

  // Of one who has come by a portal.
  std::optional<Ticket> ticket;
  std::optional<ResumeToken> token;
  std::string login;
};

}  // namespace tandem::detail::desktop
