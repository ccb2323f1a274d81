#include "log.hpp"

#include <array>

#include <spdlog/cfg/env.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <tandem/core/utf8.hpp>

namespace tandem::host {

void start_logging() {
  spdlog::set_default_logger(spdlog::stderr_color_st("tandem"));
  spdlog::set_pattern("%Y-%m-%d %T.%e %^%l%$: %v");
  spdlog::cfg::load_env_levels();
}

void write_log(LogLevel level, std::string_view message) {
  constexpr std::size_t max_line_bytes = 1000;
  constexpr std::array levels{spdlog::level::debug, spdlog::level::info, spdlog::level::warn,
                              spdlog::level::err};
  spdlog::log(levels.at(static_cast<std::size_t>(level)), "{}",
              detail::clean_name(message, max_line_bytes));
}

}  // namespace tandem::host
