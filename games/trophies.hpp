#pragma once

#include <tandem/rules.hpp>

// The cargo that the arcade's matches send home, and its worlds take in.
namespace arcade {
using namespace tandem;

struct Trophies {
  Int<0, 9999> planets, towers;
  TANDEM_FIELDS(planets, towers)

  int total() const { return planets + towers; }
};

}  // namespace arcade
