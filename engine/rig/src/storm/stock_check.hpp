#pragma once

#include <span>

#include <tandem/sim/detail/world.hpp>
#include <tandem/store/detail/transfer.hpp>

// Items are conserved: what a game's `Stock` rules count adds up to nothing.
namespace tandem::detail {

/// These say whether there was any such rule.
bool check_stock(const ServerInfo& server, const World& world);
/// Over all that is saved of those worlds, and the travellers' luggage.
bool check_stock(std::span<const StoredWorld> worlds, Store& store);

}  // namespace tandem::detail
