#pragma once

#include <string>

#include <tandem/sim/detail/world.hpp>

namespace tandem::detail {

/// How a client's decoded view differs from what `viewer` may know of `truth`, in a sentence; empty
/// if it does not. It works row by row, and shares no code with the replication that it checks.
std::string check_view(const ServerInfo& server, World& truth, PlayerId viewer, const World& view);

}  // namespace tandem::detail
