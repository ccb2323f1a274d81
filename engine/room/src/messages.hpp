#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include <tandem/replica/wire/tokens.hpp>
#include <tandem/room/protocol.hpp>
#include <tandem/schema/detail/operations.hpp>
#include <tandem/sim/detail/info.hpp>

// Commands and events as reliable messages: a heading, then the fields.
namespace tandem::detail {

inline constexpr std::size_t max_message_header_bytes = 8;
inline constexpr unsigned command_tick_width = 24;

inline constexpr std::string_view malformed_text = "A packet was malformed.";

/// After this, the two ends send each other no data until the client is heard from again. An idle
/// client speaks every two seconds.
inline constexpr Duration silence_before_away = 5s;

struct CommandHeading {
  Tick tick;
  std::size_t type;
};

/// False if the fields are too long.
inline bool write_fields(const MessageInfo& type, const void* value, BitWriter& out) {
  const std::size_t start = out.size();
  write_object(*type.layout, value, out);
  return out.size() - start <= max_message_bytes * 8;
}

inline void write_command_heading(const CommandHeading& heading, BitWriter& out) {
  out.bits(static_cast<std::uint64_t>(ToServer::command), 2);
  out.number(heading.type);
  out.bits(low_bits(static_cast<std::uint64_t>(heading.tick), command_tick_width),
           command_tick_width);
}

/// From after the kind. Fails `in` if it gives nothing.
inline std::optional<CommandHeading> read_command_heading(ToServer kind, const GameInfo& game,
                                                          Tick near, BitReader& in) {
  const std::uint64_t type = in.number();
  const Tick tick = widen(in.bits(command_tick_width), command_tick_width, near);
  if (kind != ToServer::command || type >= game.commands.size()) in.fail();
  if (!in.ok()) return {};
  return CommandHeading{tick, static_cast<std::size_t>(type)};
}

inline void write_event_heading(std::size_t type, BitWriter& out) {
  out.bits(static_cast<std::uint64_t>(ToClient::event), 2);
  out.number(type);
}

}  // namespace tandem::detail
