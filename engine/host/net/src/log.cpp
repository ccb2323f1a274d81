#include "log.hpp"

#include <array>
#include <cmath>

#include <spdlog/cfg/env.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>
#include <nlohmann/json.hpp>

#include <tandem/core/utf8.hpp>

namespace tandem::detail::host {
namespace {

constexpr std::size_t max_text_bytes = 1000;

bool as_json = false;

spdlog::logger& logger() {
  static const std::shared_ptr<spdlog::logger> only = [] {
    if (auto programs = spdlog::get("tandem")) return programs;
    auto own = spdlog::stderr_color_mt("tandem");
    own->set_pattern("%Y-%m-%d %T.%e %^%l%$: %v");
    return own;
  }();
  return *only;
}

/// The members of an object, without its braces.
std::string members_of(std::string_view message, std::span<const LogField> fields) {
  nlohmann::ordered_json line{{"message", message}};
  for (const auto& [key, value] : fields) {
    auto& member = line[std::string(key)];
    if (const auto* text = std::get_if<std::string_view>(&value)) {
      member = clean_name(*text, max_text_bytes);
    } else if (const double number = std::get<double>(value); number == std::rint(number)) {
      member = std::llrint(number);
    } else {
      member = number;
    }
  }
  const std::string text = line.dump();
  return text.substr(1, text.size() - 2);
}

}  // namespace

void log_at_the_environments_level() { spdlog::cfg::load_env_levels(); }

void log_as_json() {
  as_json = true;
  logger().set_pattern(R"({"time":"%Y-%m-%dT%T.%eZ","level":"%l",%v})",
                       spdlog::pattern_time_type::utc);
}

bool logs_json() { return as_json; }

void write_log(LogLevel level, std::string_view message, std::span<const LogField> fields) {
  constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                              spdlog::level::err};
  const spdlog::level::level_enum severity = levels.at(static_cast<std::size_t>(level));
  if (!logger().should_log(severity)) return;
  const std::string clean = clean_name(message, max_text_bytes);
  logger().log(severity, "{}", as_json ? members_of(clean, fields) : clean);
}

}  // namespace tandem::detail::host
