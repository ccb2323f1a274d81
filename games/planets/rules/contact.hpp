#pragma once

#include <cstdint>

#include "rows.hpp"

namespace planets {

enum class Matter : std::uint8_t { planet, character, shot };

/// A message to each of two bodies that met. Each decides what that means for itself.
struct Contact {
  Id other;
  Matter with;
  Vec normal;  ///< Away from the other.
};

/// The row that the rule was handed, which is `own`, has met another.
inline void meet(Step& s, Matter own, const Contact& contact) {
  // The other hears first, while this row is still there to be looked at.
  s.send(contact.other, Contact{s.id(), own, -contact.normal});
  s.send(s.id(), contact);
}

}  // namespace planets
