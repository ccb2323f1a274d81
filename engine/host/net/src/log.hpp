#pragma once

#include <span>
#include <string_view>
#include <variant>

#include <fmt/core.h>

namespace tandem::detail::host {

enum class LogLevel { debug, info, warning, error };

/// For programs that read the log. A line of text leaves it out, so the message says it too.
struct LogField {
  std::string_view key;
  std::variant<std::string_view, double> value;
};

// The log is spdlog's logger "tandem". Unless the program has made that, it goes to standard error.

/// That is SPDLOG_LEVEL. It applies to all of a process's loggers.
void log_at_the_environments_level();
/// From now on each line is a JSON object: `time`, `level`, `message` and the fields.
void log_as_json();
bool logs_json();

/// Always one line, whatever `message` holds.
void write_log(LogLevel level, std::string_view message, std::span<const LogField> fields = {});

template <class... Args>
void log(LogLevel level, fmt::format_string<Args...> format, Args&&... args) {
  write_log(level, fmt::format(format, std::forward<Args>(args)...));
}

template <class... Args>
void log(LogLevel level, std::initializer_list<LogField> fields, fmt::format_string<Args...> format,
         Args&&... args) {
  write_log(level, fmt::format(format, std::forward<Args>(args)...),
            {fields.begin(), fields.end()});
}

}  // namespace tandem::detail::host
