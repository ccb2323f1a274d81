#pragma once

#include <tandem/core/bits.hpp>
#include <tandem/sim/detail/world.hpp>

namespace tandem::detail {

/// All of a world but its seed, secret key and options, which a recording has once.
void write_key_frame(const World& world, BitWriter& out);

/// Into a world that is empty but for those. The history comes last, and only a world that is to be
/// run needs it: pass its settings.
void read_key_frame(BitReader& in, World& world, const Settings* settings);

}  // namespace tandem::detail
