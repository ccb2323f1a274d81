// What a room makes of a client's packets, behind the encryption.

#include "support/tampering.hpp"

namespace tandem::detail::fuzz {

void try_input(Bytes input) { tamper(Direction::up, Script{input}); }

std::vector<Buffer> seeds() { return Script::random_ones(); }

}  // namespace tandem::detail::fuzz
