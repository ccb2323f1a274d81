#pragma once

#include <tandem/core/time.hpp>

namespace tandem::detail::host {

/// The clock of all real I/O. A Client on a Remote must be given it.
Time clock_now();

}  // namespace tandem::detail::host
