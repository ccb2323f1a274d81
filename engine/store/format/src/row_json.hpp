#pragma once

#include <string>

#include "schema.hpp"

// A row's fields in an export. Unlike a config's JSON, this form is frozen, and is read by the
// schema that wrote it.
namespace tandem::detail::stored {

void append_json(const Layout& layout, const void* object, std::string& json);

/// As the row would have been stored. Throws StoreError unless `json` has exactly that shape.
Buffer pack_json(const Shape& shape, const JsonInput& json);

}  // namespace tandem::detail::stored
