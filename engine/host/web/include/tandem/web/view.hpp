#pragma once

#include <memory>

#include <tandem/player/hosted_view.hpp>

namespace tandem::web {

/// Defined by the file that `tandem_web_client` writes for each game.
std::unique_ptr<host::HostedView> make_view();

}  // namespace tandem::web
