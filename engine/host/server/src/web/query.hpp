#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace tandem::host {

/// The first value of `key` in a URL's query, decoded: any bytes. Empty for a key without a value.
std::optional<std::string> query_value(std::string_view query, std::string_view key);

}  // namespace tandem::host
