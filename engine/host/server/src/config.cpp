#include "config.hpp"

#include <sstream>

#include <fmt/core.h>
#include <toml++/toml.h>

#include "config_keys.hpp"
#include "failure.hpp"
#include "io/files.hpp"

namespace tandem::detail::host {
namespace {

Json json_of(const toml::node& node) {
  if (const toml::table* table = node.as_table()) {
    Json object = Json::object();
    for (const auto& [key, value] : *table) object[std::string(key.str())] = json_of(value);
    return object;
  }
  if (const toml::array* array = node.as_array()) {
    Json list = Json::array();
    for (const toml::node& element : *array) list.push_back(json_of(element));
    return list;
  }
  if (const auto* text = node.as_string()) return text->get();
  if (const auto* integer = node.as_integer()) return integer->get();
  if (const auto* real = node.as_floating_point()) return real->get();
  if (const auto* boolean = node.as_boolean()) return boolean->get();
  std::ostringstream date_or_time;
  date_or_time << toml::node_view(node);
  return date_or_time.str();
}

std::string read_text(const std::string& path) {
  std::string text = read_small_file(path);
  if (text.find('\0') != std::string::npos) {
    throw UsageError(path + ": this looks like UTF-16, or not text at all; save it as UTF-8");
  }
  return text;
}

void apply_file(Config& config, const std::string& path) {
  toml::table tables;
  try {
    tables = toml::parse(read_text(path));
    set_config_keys(config, json_of(tables));
  } catch (const toml::parse_error& error) {
    throw UsageError(
        fmt::format("{}:{}: {}", path, error.source().begin.line, error.description()));
  } catch (const JsonError& error) {
    // A quoted key with a dot in it cannot be found again by its path.
    const toml::node* culprit = tables.at_path(error.path()).node();
    if (culprit == nullptr) throw UsageError(fmt::format("{}: {}", path, error.what()));
    throw UsageError(fmt::format("{}:{}: {}", path, culprit->source().begin.line, error.what()));
  }
}

std::string_view trim(std::string_view text) {
  while (text.starts_with(' ')) text.remove_prefix(1);
  while (text.ends_with(' ')) text.remove_suffix(1);
  return text;
}

/// "a.b" and 1 give {"a": {"b": 1}}.
Json nest(std::string_view dotted_key, Json value) {
  for (std::size_t end = dotted_key.size(); end != std::string_view::npos;) {
    dotted_key = dotted_key.substr(0, end);
    end = dotted_key.rfind('.');
    Json outer = Json::object();
    outer[std::string(dotted_key.substr(end + 1))] = std::move(value);
    value = std::move(outer);
  }
  return value;
}

/// What VALUE may mean, likeliest first: a TOML value, then the bare words themselves.
std::vector<Json> readings_of(std::string_view value) {
  try {
    const Json parsed = json_of(*toml::parse(fmt::format("value = {}", value)).get("value"));
    std::vector<Json> readings(1, parsed);
    if (!parsed.is_string()) readings.emplace_back(value);
    return readings;
  } catch (const toml::parse_error&) {
    return std::vector<Json>(1, Json(value));
  }
}

void apply_override(Config& config, std::string_view setting) {
  constexpr std::size_t max_key_bytes = 256;
  const std::size_t equals = setting.find('=');
  const std::string_view key = trim(setting.substr(0, equals));
  if (equals == std::string_view::npos || key.empty() || key.size() > max_key_bytes) {
    throw UsageError(fmt::format("--set: expected KEY=VALUE, not \"{}\"", setting));
  }
  std::string first_problem;
  for (const Json& value : readings_of(trim(setting.substr(equals + 1)))) {
    try {
      return set_config_keys(config, nest(key, value));
    } catch (const JsonError& error) {
      if (first_problem.empty()) first_problem = error.what();
    }
  }
  throw UsageError("--set " + first_problem);
}

}  // namespace

Config load_config(const detail::Program& program, const ConfigSources& sources) {
  Config config = default_config(program);
  if (!sources.file.empty()) apply_file(config, sources.file);
  for (const std::string& setting : sources.overrides) apply_override(config, setting);
  return config;
}

}  // namespace tandem::detail::host
