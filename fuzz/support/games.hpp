#pragma once

#include <array>
#include <stdexcept>
#include <string_view>

#include <tandem/sim/detail/info.hpp>

// Made by `tandem_game`.
namespace tandem::detail::embedded {

const detail::ServerInfo& server_duel();
const detail::ServerInfo& server_planets();
const detail::ServerInfo& server_towers();
const detail::ServerInfo& server_realm();

}  // namespace tandem::detail::embedded

namespace tandem::detail::fuzz {

inline std::array<const detail::ServerInfo*, 4> games() {
  using namespace embedded;
  return {&server_duel(), &server_planets(), &server_towers(), &server_realm()};
}

/// A world can be well formed and still lack a row that its game needs. A server then ends the
/// room.
template <class Work>
void allowing_missing_rows(Work work) {
  try {
    work();
  } catch (const std::out_of_range& error) {
    if (!std::string_view{error.what()}.starts_with("a rule needs a row")) throw;
  }
}

}  // namespace tandem::detail::fuzz
