#pragma once

#include <array>
#include <memory>
#include <span>
#include <string_view>

#include <tandem/store/detail/transfer.hpp>

namespace tandem::detail::fuzz {

/// Those of the sample store.
inline constexpr std::array<std::string_view, 6> sample_worlds{
    "rig", "@travellers", "@tickets", "@servers", "@leases", "@rooms"};

/// The realm, under the name by which a rig knows it.
std::span<const detail::StoredWorld> worlds();

/// A world that has been played in, a traveller with luggage, and a network's directory.
std::shared_ptr<detail::Store> sample_store();

/// Checks it, exports it, and plays in it. Whatever is wrong with it must come out as a StoreError.
void use_store(const std::shared_ptr<detail::Store>& store);

}  // namespace tandem::detail::fuzz
