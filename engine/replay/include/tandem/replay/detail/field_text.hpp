#pragma once

#include <cstddef>
#include <string>

#include <tandem/schema/detail/layout.hpp>

namespace tandem::detail {

/// One field of a row for people to read, such as "(3.5, 2)" or "[sword, bow]". Long lists are cut.
std::string field_text(const Layout& layout, std::size_t field, const void* row);

}  // namespace tandem::detail
