#pragma once

#include <string_view>

#include <fmt/core.h>

namespace tandem::host {

enum class LogLevel { debug, info, warning, error };

/// Sends the log to standard error. SPDLOG_LEVEL in the environment sets the level.
void start_logging();

/// Always one line, whatever `message` holds.
void write_log(LogLevel level, std::string_view message);

template <class... Args>
void log(LogLevel level, fmt::format_string<Args...> format, Args&&... args) {
  write_log(level, fmt::format(format, std::forward<Args>(args)...));
}

}  // namespace tandem::host
