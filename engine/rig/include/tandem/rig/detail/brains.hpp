#pragma once

#include <cstdint>
#include <memory>

#include <tandem/room/client.hpp>

namespace tandem::detail {

/// Gives every field of the input a new random value at each sample.
std::unique_ptr<Brain> make_random_brain(const GameInfo& game, std::uint64_t seed);

/// The game's own bot, or that.
std::unique_ptr<Brain> make_bot_brain(const ServerInfo& server, std::uint64_t seed);

/// Lets `brain` choose the client's next input, and send commands: usually straight to `client`.
void play_as(Client& client, Brain& brain, void* input, CommandSink& commands);

}  // namespace tandem::detail
