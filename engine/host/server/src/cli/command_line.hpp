#pragma once

#include <optional>
#include <variant>

#include "cli/commands.hpp"

namespace tandem::detail::host {

using Command =
    std::variant<ServeCommand, BotsCommand, SimCommand, StormCommand, ReplayCommand, StoreCommand>;

/// Nothing if it has printed the help or the version. Throws UsageError.
std::optional<Command> parse_command_line(const detail::Program& program, int argc,
                                          const char* const* argv);

}  // namespace tandem::detail::host
