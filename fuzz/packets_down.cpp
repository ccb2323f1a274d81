// What a client makes of a room's packets, behind the encryption.

#include "support/tampering.hpp"

namespace tandem::detail::fuzz {

void try_input(Bytes input) { tamper(Direction::down, Script{input}); }

std::vector<Buffer> seeds() { return Script::random_ones(); }

}  // namespace tandem::detail::fuzz
