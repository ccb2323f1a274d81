#pragma once

#include <string_view>

#include <tandem/host/program.hpp>

#include "web/web.hpp"

namespace tandem::detail::host {

/// One of the files inside the executable, or a 404. `path` starts with a slash.
Response get_file(EmbeddedFiles files, std::string_view path);

}  // namespace tandem::detail::host
