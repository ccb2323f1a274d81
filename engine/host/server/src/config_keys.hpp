#pragma once

#include <tandem/schema/json.hpp>

#include "config.hpp"

namespace tandem::detail::host {

Config default_config(const detail::Program& program);

/// Sets the keys that `tables` names, such as {"server": {"port": 80}}. Throws JsonError.
void set_config_keys(Config& config, const Json& tables);

}  // namespace tandem::detail::host
