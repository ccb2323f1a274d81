#pragma once

#include <cstddef>

#include <tandem/explain/detail/explanation.hpp>
#include <tandem/schema/json.hpp>
#include <tandem/sim/detail/world.hpp>

namespace tandem::detail::host {

/// On one line. Bytes that are not UTF-8 are replaced.
std::string dump(const Json& json);

/// Its tick, and each table's name, size and first rows.
Json json_of(const detail::World& world, std::size_t most_rows);
Json json_of(const Explanation& miss);

}  // namespace tandem::detail::host
