#pragma once

#include <cstddef>

namespace tandem::detail {

/// Takes a player's commands: a client, or a room for its own bots.
class CommandSink {
 public:
  CommandSink() = default;
  CommandSink(const CommandSink&) = delete;
  CommandSink& operator=(const CommandSink&) = delete;
  virtual ~CommandSink() = default;

  /// `type` is the command's place in the game's list. False if it was refused.
  virtual bool send_command(std::size_t type, const void* command) = 0;
};

}  // namespace tandem::detail
